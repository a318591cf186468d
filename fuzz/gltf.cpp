// glTF and GLB, from the file to clusters in an animated pose.
#include "fuzzing.hpp"

#include <lamina/io/model.hpp>
#include <lamina/scene/clusters.hpp>
#include <lamina/scene/rig.hpp>

#include <nlohmann/json.hpp>

#include <random>

using namespace lamina;

void read_input(std::string_view bytes) {
    Scene scene = load_model(as_file(bytes, "model.gltf"), {.variant = bytes.size() % 8 == 0 ? "0" : ""});
    for (Mesh& mesh : scene.meshes)
        cluster(mesh);
    for (const double time : {0.3, 77.0})
        pose(scene, time);
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

// Changed bytes seldom leave JSON whole, so most of the time this changes one value, or copies one to another's place.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
    using Json = nlohmann::json;
    std::minstd_rand random(seed);
    const bool shallow = std::count(data, data + size, '[') + std::count(data, data + size, '{') < 1000;
    Json root = random() % 4 != 0 && shallow ? Json::parse(data, data + size, nullptr, false) : Json();
    if (!root.is_object()) return LLVMFuzzerMutate(data, size, most);

    std::vector<Json*> values{&root};
    for (size_t i = 0; i < values.size(); ++i)
        if (values[i]->is_structured())
            for (Json& inner : *values[i])
                values.push_back(&inner);
    Json& value = *values[random() % values.size()];
    const Json odd{-1, 1e-30, 1e30, 1e300, 255, 65536, 2147483647, 4294967296, nullptr, Json::array(), Json::object()};
    if (value.is_string() && !value.get_ref<std::string&>().empty() && random() % 4 != 0) {
        auto& text = value.get_ref<std::string&>();
        text[random() % text.size()] = "AAA/+fgw8QBz"[random() % 12]; // also changes the bytes of a buffer
    } else if (value.is_number() && random() % 4 != 0) {
        value = random() % 2 == 0 ? Json(random() % 12) : Json(value.get<double>() + double(random() % 9) - 4);
    } else {
        value = Json(random() % 2 == 0 ? odd[random() % odd.size()] : *values[random() % values.size()]);
    }
    return root.dump(-1, ' ', false, Json::error_handler_t::replace).copy(reinterpret_cast<char*>(data), most);
}
// NOLINTEND(readability-identifier-naming)
