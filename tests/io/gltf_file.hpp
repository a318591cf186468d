#pragma once

#include "support/rendering.hpp"

#include <nlohmann/json.hpp>

namespace lamina::test {

using Json = nlohmann::json;

// A glTF file that a test puts together. All nodes that have no parent are shown.
struct GltfFile {
    Json json = {{"asset", {{"version", "2.0"}}}};
    std::string bytes;

    // Appends to one of the file's lists, and returns the index.
    int add(const std::string& list, const Json& entry) {
        json[list].push_back(entry);
        return count_of(json[list]) - 1;
    }

    // An accessor of floats, or of unsigned 16 or 32-bit integers.
    template <class Value>
    int accessor(const std::vector<Value>& values) {
        constexpr bool is_short = std::is_same_v<Value, glm::u16vec4>;
        constexpr size_t components = sizeof(Value) / (is_short ? 2 : 4);
        const size_t size = values.size() * sizeof(Value);
        const int view = add("bufferViews", {{"buffer", 0}, {"byteOffset", bytes.size()}, {"byteLength", size}});
        bytes.append(reinterpret_cast<const char*>(values.data()), size);
        const std::string type = components == 1    ? "SCALAR"
                                 : components == 16 ? "MAT4"
                                                    : fmt::format("VEC{}", components);
        const int kind = is_short ? 5123 : std::is_same_v<Value, uint32_t> ? 5125 : 5126;
        return add("accessors",
                   {{"bufferView", view}, {"componentType", kind}, {"type", type}, {"count", values.size()}});
    }

    int mesh(const Json& primitive) { return add("meshes", {{"primitives", Json::array({primitive})}}); }

    Json primitive(const Mesh& source) {
        return {{"attributes", {{"POSITION", accessor(source.positions)}, {"NORMAL", accessor(source.normals)}}},
                {"indices", accessor(source.indices)}};
    }

    // An animation of one channel, with keys at 0 and 2 s.
    template <class Value>
    void animate(int node, const char* path, const std::vector<Value>& values, const char* interpolation = "LINEAR") {
        const Json sampler{
            {"input", accessor<float>({0, 2})}, {"output", accessor(values)}, {"interpolation", interpolation}};
        const Json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
        add("animations", {{"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}});
    }

    std::string write(const Scratch& scratch, const std::string& name = "model") {
        if (!bytes.empty()) json["buffers"] = {{{"uri", name + ".bin"}, {"byteLength", bytes.size()}}};
        scratch.write(name + ".bin", bytes);
        return scratch.write(name + ".gltf", json.dump());
    }

    Scene load(const ModelChoice& choice = {}) {
        const Scratch scratch;
        return load_model(write(scratch), choice);
    }
};

} // namespace lamina::test
