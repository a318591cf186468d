#include <lamina/base/text.hpp>
#include <lamina/io/imported_model.hpp>

#include <algorithm>
#include <cstring>

namespace lamina {
namespace {

struct Writer {
    std::string bytes;

    void transfer(const void* data, size_t size) { bytes.append(static_cast<const char*>(data), size); }

    template <class Items>
    void transfer_count(const Items& items) {
        const size_t count = items.size();
        transfer(&count, sizeof count);
    }
};

struct Reader {
    std::string_view bytes;

    void require(size_t size) const {
        if (size > bytes.size()) throw Error("lamina-import stopped early");
    }

    void transfer(void* data, size_t size) {
        require(size);
        if (size > 0) std::memcpy(data, bytes.data(), size);
        bytes.remove_prefix(size);
    }

    template <class Items>
    void transfer_count(Items& items) {
        size_t count = 0;
        transfer(&count, sizeof count);
        require(count);
        items.resize(count);
    }
};

template <class Stream, class... Arrays>
void transfer_arrays(Stream& stream, Arrays&... arrays) {
    static_assert((std::is_trivially_copyable_v<typename Arrays::value_type> && ...));
    ((stream.transfer_count(arrays), stream.transfer(arrays.data(), arrays.size() * sizeof arrays[0])), ...);
}

// One description of the layout serves both directions.
template <class Stream, class Model>
void transfer_model(Stream& stream, Model& model) {
    transfer_arrays(stream, model.scene.materials, model.scene.objects);
    stream.transfer_count(model.scene.meshes);
    for (auto& mesh : model.scene.meshes) {
        transfer_arrays(stream, mesh.positions, mesh.normals, mesh.uvs, mesh.tangents, mesh.colors, mesh.indices);
        stream.transfer(&mesh.topology, sizeof mesh.topology);
    }
    stream.transfer_count(model.images);
    for (auto& image : model.images) {
        transfer_arrays(stream, image.name, image.alpha, image.bytes, image.decoded.pixels);
        stream.transfer(&image.decoded.size, sizeof image.decoded.size);
    }
    for (auto* texts : {&model.warnings, &model.files}) {
        stream.transfer_count(*texts);
        for (auto& text : *texts)
            transfer_arrays(stream, text);
    }
}

} // namespace

void ImportedModel::warn(const std::string& warning) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
}

std::optional<int> chosen(std::string_view kind, const std::string& choice, std::vector<std::string> names) {
    if (choice.empty()) return std::nullopt;
    auto found = std::ranges::find(names, choice);
    if (found == names.end()) found = std::ranges::find(names, plain_name(choice), plain_name);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    for (int index = 0; std::string & name : names) {
        if (trim(choice) == std::to_string(index)) return index;
        if (name.empty()) name = std::to_string(index);
        ++index;
    }
    throw unknown_name(kind, choice, names);
}

std::string serialize(const ImportedModel& model) {
    Writer writer;
    transfer_model(writer, model);
    return std::move(writer.bytes);
}

ImportedModel deserialize(std::string_view bytes) {
    Reader reader{bytes};
    ImportedModel model;
    transfer_model(reader, model);
    return model;
}

} // namespace lamina
