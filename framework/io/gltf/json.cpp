#include <lamina/base/text.hpp>
#include <lamina/io/gltf/json.hpp>
#include <lamina/io/gltf/materials.hpp>
#include <lamina/scene/limits.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace lamina::gltf {
namespace {

using Json = nlohmann::json;

// Checking, writing and tinygltf all recurse once per level.
void refuse_endless_nesting(std::string_view json) {
    constexpr int deepest = 256;
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '\\')
            ++i;
        else if (json[i] == '"')
            quoted = !quoted;
        else if (!quoted && (json[i] == ']' || json[i] == '}'))
            depth = std::max(depth - 1, 0);
        else if (!quoted && (json[i] == '[' || json[i] == '{') && ++depth > deepest)
            throw Error("its JSON is nested deeper than the limit of {}", deepest);
    }
}

Json parse_json(std::string_view text) {
    refuse_endless_nesting(text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what(); // "[its number] the cause; last read: maybe a whole image"
        const std::string_view cause = message.substr(0, message.find("; last read"));
        throw Error("not valid JSON: {}", cause.substr(cause.find("] ") + 2, 200));
    }
}

enum class Kind { any, index, indices, number, numbers, flag, text, object, objects };

// What a property must hold, wherever it stands.
Kind kind_of(std::string_view key, std::string_view parent) {
    static const std::map<std::string, Kind, std::less<>> kinds = [] {
        std::map<std::string, Kind, std::less<>> table;
        const auto add = [&](Kind kind, std::string_view names) {
            for (const std::string& name : split(names, ' '))
                table[name] = kind;
        };
        add(Kind::index, "buffer bufferView byteLength byteOffset byteStride camera componentType count index indices "
                         "input inverseBindMatrices light material mesh mode node output sampler scene skin source "
                         "texCoord");
        add(Kind::indices, "children joints nodes");
        add(Kind::number, "alphaCutoff innerConeAngle intensity metallicFactor outerConeAngle range roughnessFactor "
                          "strength yfov ymag zfar znear");
        add(Kind::numbers, "baseColorFactor color emissiveFactor matrix offset rotation scale translation weights");
        add(Kind::flag, "doubleSided normalized");
        add(Kind::text, "alphaMode interpolation path type uri version");
        add(Kind::object, "asset attributes extensions pbrMetallicRoughness sparse");
        add(Kind::objects, "accessors animations buffers bufferViews cameras channels images lights materials meshes "
                           "primitives samplers scenes skins targets textures");
        return table;
    }();
    if (parent == "attributes" || parent == "targets") return Kind::index;
    if (key == "nodes" && parent.empty()) return Kind::objects;
    if (key == "indices" && parent == "sparse") return Kind::object;
    if (key == "mode" && parent == "EXT_meshopt_compression") return Kind::text;
    if (key.ends_with("Texture")) return Kind::object;
    if ((key == "scale" && parent.ends_with("Texture")) || (key == "rotation" && parent == "KHR_texture_transform"))
        return Kind::number;
    const auto found = kinds.find(key);
    return found == kinds.end() ? Kind::any : found->second;
}

// The specification lets 3.0 stand for 3. tinygltf doesn't, and wraps an extension's large whole numbers around.
void respell(Json& number) {
    const double value = number.get<double>();
    if (value >= 0 && value <= INT32_MAX && value == std::floor(value))
        number = static_cast<uint64_t>(value);
    else
        number = value;
}

// Empty if the value is of that kind.
std::string_view wanted_instead_of(const Json& value, Kind kind) {
    const auto list_of = [&](bool (Json::*is_right)() const noexcept) {
        return value.is_array() && std::all_of(value.begin(), value.end(), std::mem_fn(is_right));
    };
    switch (kind) {
    case Kind::index: return value.is_number_unsigned() ? "" : "a whole number from 0 to 2147483647";
    case Kind::indices: return list_of(&Json::is_number_unsigned) ? "" : "a list of indices";
    case Kind::number: return value.is_number() ? "" : "a number";
    case Kind::numbers: return list_of(&Json::is_number) ? "" : "a list of numbers";
    case Kind::flag: return value.is_boolean() ? "" : "true or false";
    case Kind::text: return value.is_string() ? "" : "text";
    case Kind::object: return value.is_object() ? "" : "an object";
    case Kind::objects: return list_of(&Json::is_object) ? "" : "a list of objects";
    default: return "";
    }
}

// Thrown from deep inside, it gathers its path on the way out.
struct WrongKind {
    std::string path;
    std::string_view wanted;
};

// `key` is that of `value`, or of the list that it is in. Also drops what lamina doesn't read.
void check(Json& value, const std::string& key) {
    if (value.is_number()) respell(value);
    if (!value.is_structured()) return;
    size_t index = 0;
    auto item = value.begin();
    try {
        for (; value.is_array() && item != value.end(); ++item, ++index)
            check(*item, key);
        while (item != value.end()) {
            if (item->is_null() || item.key() == "extras" || (key == "extensions" && !is_known_extension(item.key()))) {
                item = value.erase(item);
                continue;
            }
            check(*item, item.key());
            const std::string_view wanted = wanted_instead_of(*item, kind_of(item.key(), key));
            if (!wanted.empty()) throw WrongKind{"", wanted};
            ++item;
        }
    } catch (WrongKind& wrong) {
        wrong.path.insert(0, value.is_array() ? fmt::format("[{}]", index) : "." + item.key());
        throw;
    }
}

// An empty list if there is none.
Json& list_in(Json& object, const char* key) {
    Json& list = object[key];
    if (!list.is_array()) list = Json::array();
    return list;
}

void require_readable(Json& root) {
    const Json version = root["asset"].is_object() ? root["asset"]["version"] : Json();
    if (version.is_null()) throw Error("not glTF: it has no asset.version");
    const std::string number = version.is_string() ? version.get<std::string>() : version.dump();
    if (number.starts_with("1")) throw FirstVersion();
    if (!number.starts_with("2")) throw Error("it is glTF {}, and lamina reads glTF 2", number);
    for (const Json& extension : list_in(root, "extensionsRequired"))
        if (extension.is_string() && !is_known_extension(extension.get<std::string>()))
            throw Error("it requires the extension {}, which lamina cannot read", extension.get<std::string>());
    require_at_most(max_nodes, list_in(root, "nodes").size(), "nodes");
}

std::vector<Reference> take_references(Json& list) {
    std::vector<Reference> references;
    for (Json& entry : std::exchange(list, Json::array())) {
        references.push_back({.length = entry.value("byteLength", size_t{0}), .view = entry.value("bufferView", -1)});
        if (entry.contains("uri")) references.back().uri = std::move(entry["uri"].get_ref<std::string&>());
    }
    return references;
}

void give_every_accessor_a_view(Json& root) {
    Json& views = list_in(root, "bufferViews");
    for (Json& accessor : list_in(root, "accessors")) {
        if (!accessor.contains("bufferView"))
            accessor["bufferView"] = views.size();
        else if (accessor["bufferView"] >= views.size())
            throw Error("there is no buffer view {}", accessor["bufferView"].dump());
    }
    views.push_back({{"buffer", 0}, {"byteLength", 0}});
}

} // namespace

bool is_known_extension(std::string_view name) {
    static const std::vector<std::string_view> known = [] {
        std::vector<std::string_view> names = material_extensions();
        names.insert(names.end(), {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_draco_mesh_compression",
                                   "KHR_lights_punctual", "KHR_materials_variants", "KHR_mesh_quantization"});
        return names;
    }();
    return std::ranges::count(known, name) > 0;
}

CheckedJson check_json(std::string_view text) {
    Json root = parse_json(text);
    if (!root.is_object()) throw Error("not glTF: its JSON is not an object");
    require_readable(root);
    try {
        check(root, "");
    } catch (const WrongKind& wrong) {
        throw Error("{} must be {}", wrong.path.substr(1), wrong.wanted);
    }
    CheckedJson checked{.buffers = take_references(list_in(root, "buffers")),
                        .images = take_references(list_in(root, "images"))};
    give_every_accessor_a_view(root);
    checked.text = root.dump();
    return checked;
}

} // namespace lamina::gltf
