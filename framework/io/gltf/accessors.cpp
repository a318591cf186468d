#include <lamina/io/gltf/accessors.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace lamina::gltf {
namespace {

// Elements in a buffer view.
struct Run {
    int view;
    size_t offset;
    size_t count;
    int component_type;
    int components;
    bool normalized;
};

template <class Component, class Take>
void read_as(const Document& document, const Run& run, Take take) {
    const std::string_view bytes = view_bytes(document, run.view);
    const size_t size = sizeof(Component) * static_cast<size_t>(run.components);
    const size_t given_stride = item(document.bufferViews, run.view, "buffer view").byteStride;
    const size_t stride = given_stride > 0 ? given_stride : size;
    if (run.count == 0) return;
    if (run.offset > bytes.size() || size > bytes.size() - run.offset ||
        run.count - 1 > (bytes.size() - run.offset - size) / stride)
        throw Error("{} elements don't fit buffer view {}", run.count, run.view);

    const bool scaled = run.normalized && std::is_integral_v<Component>;
    for (size_t i = 0; i < run.count; ++i) {
        dvec4 element(0, 0, 0, 1);
        for (int k = 0; k < run.components; ++k) {
            Component value{};
            std::memcpy(&value, bytes.data() + run.offset + i * stride + sizeof value * static_cast<size_t>(k),
                        sizeof value);
            element[k] = scaled ? std::max(double(value) / std::numeric_limits<Component>::max(), -1.0) : value;
        }
        take(element);
    }
}

template <class Take>
void read(const Document& document, const Run& run, Take take) {
    switch (run.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<int8_t>(document, run, take);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<uint8_t>(document, run, take);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<int16_t>(document, run, take);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<uint16_t>(document, run, take);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_as<uint32_t>(document, run, take);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return read_as<float>(document, run, take);
    default: throw Error("{} is not a component type", run.component_type);
    }
}

uint32_t as_index(dvec4 element) {
    if (!(element.x >= 0 && element.x <= UINT32_MAX)) throw Error("{} is not an index", element.x);
    return static_cast<uint32_t>(element.x);
}

// Nothing in the file bounds the size of an accessor without a view, so it gets a limit.
constexpr size_t max_zeros = size_t{1} << 24;

template <class Convert>
auto read_accessor(const Document& document, int index, Convert convert) {
    const tinygltf::Accessor& accessor = item(document.accessors, index, "accessor");
    std::vector<decltype(convert(dvec4()))> values;
    at_place(fmt::format("accessor {}", index), [&] {
        const int components = tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type));
        if (components < 1 || components > 4) throw Error("it must hold scalars or vectors");
        const auto run_in = [&](int view, size_t offset, size_t count) {
            return Run{view, offset, count, accessor.componentType, components, accessor.normalized};
        };
        if (accessor.bufferView >= 0)
            read(document, run_in(accessor.bufferView, accessor.byteOffset, accessor.count),
                 [&](dvec4 element) { values.push_back(convert(element)); });
        else if (accessor.count <= max_zeros)
            values.resize(accessor.count, convert({0, 0, 0, 1}));
        else
            throw Error("{} elements without a buffer view are past the limit of {}", accessor.count, max_zeros);
        if (!accessor.sparse.isSparse) return;

        const auto& [count, is_sparse, at, given] = accessor.sparse;
        std::vector<uint32_t> places;
        read(document, {at.bufferView, size_t(at.byteOffset), size_t(count), at.componentType, 1, false},
             [&](dvec4 element) { places.push_back(as_index(element)); });
        read(document, run_in(given.bufferView, size_t(given.byteOffset), places.size()),
             [&, place = places.begin()](dvec4 element) mutable {
                 if (*place >= values.size()) throw Error("the sparse index {} is past its end", *place);
                 values[*place++] = convert(element);
             });
    });
    return values;
}

} // namespace

std::string_view view_bytes(const Document& document, int view) {
    const tinygltf::BufferView& part = item(document.bufferViews, view, "buffer view");
    const std::vector<unsigned char>& bytes = item(document.buffers, part.buffer, "buffer").data;
    if (part.byteOffset > bytes.size() || part.byteLength > bytes.size() - part.byteOffset)
        throw Error("buffer view {} reaches past the end of its buffer", view);
    return {reinterpret_cast<const char*>(bytes.data()) + part.byteOffset, part.byteLength};
}

std::vector<vec4> read_vectors(const Document& document, int accessor) {
    return read_accessor(document, accessor, [](dvec4 element) { return vec4(element); });
}

std::vector<uint32_t> read_indices(const Document& document, int accessor) {
    return read_accessor(document, accessor, as_index);
}

} // namespace lamina::gltf
