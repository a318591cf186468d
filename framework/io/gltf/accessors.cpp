#include <lamina/io/gltf/accessors.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace lamina::gltf {
namespace {

// Nothing in the file bounds the size of an accessor without a view, so it gets a limit.
constexpr size_t max_zeros = size_t{1} << 24;

size_t size_of(int component_type) {
    switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return 1;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return 4;
    default: throw Error("{} is not a component type", component_type);
    }
}

// The bytes of `count` elements in a view.
std::string_view run_in(const Document& document, int view, size_t offset, size_t count, size_t size, size_t stride) {
    const std::string_view bytes = item(document.view_bytes, view, "buffer view");
    if (count == 0) return {};
    if (offset > bytes.size() || size > bytes.size() - offset || count - 1 > (bytes.size() - offset - size) / stride)
        throw Error("{} elements don't fit buffer view {}", count, view);
    return bytes.substr(offset, (count - 1) * stride + size);
}

template <class Component>
double read_as(const char* place, int component, bool normalized) {
    Component value{};
    std::memcpy(&value, place + sizeof value * static_cast<size_t>(component), sizeof value);
    return normalized ? std::max(double(value) / std::numeric_limits<Component>::max(), -1.0) : double(value);
}

} // namespace

Accessor::Accessor(std::string_view bytes, int component_type, int components, bool normalized)
    : first_(bytes.data()), stride_(size_of(component_type) * static_cast<size_t>(components)),
      size_(bytes.size() / stride_), component_type_(component_type), components_(components), normalized_(normalized) {
}

Accessor::Accessor(const Document& document, int index) {
    const tinygltf::Accessor& source = item(document.accessors, index, "accessor");
    size_ = source.count;
    component_type_ = source.componentType;
    components_ = tinygltf::GetNumComponentsInType(static_cast<uint32_t>(source.type));
    normalized_ = source.normalized;
    at_place(fmt::format("accessor {}", index), [&] {
        const size_t size = size_of(component_type_) * static_cast<size_t>(components_);
        if (source.bufferView >= 0) {
            const size_t given = item(document.bufferViews, source.bufferView, "buffer view").byteStride;
            stride_ = given > 0 ? given : size;
            if (stride_ < size) throw Error("its elements of {} bytes overlap at a stride of {}", size, stride_);
            first_ = run_in(document, source.bufferView, source.byteOffset, size_, size, stride_).data();
        } else if (size_ > max_zeros) {
            throw Error("{} elements without a buffer view are past the limit of {}", size_, max_zeros);
        }
        if (source.sparse.isSparse) add_sparse_values(document, source);
    });
}

void Accessor::add_sparse_values(const Document& document, const tinygltf::Accessor& source) {
    const auto packed = [&](const auto& part, size_t size) {
        return run_in(document, part.bufferView, size_t(part.byteOffset), size_t(source.sparse.count), size, size);
    };
    const int index_type = source.sparse.indices.componentType;
    const Accessor places(packed(source.sparse.indices, size_of(index_type)), index_type, 1, false);
    const size_t size = size_of(component_type_) * static_cast<size_t>(components_);
    const std::string_view values = packed(source.sparse.values, size);
    for (size_t i = 0; i < places.size(); ++i) {
        if (places.index(i) >= size_) throw Error("the sparse index {} is past its end", places.index(i));
        replaced_.emplace_back(places.index(i), &values[i * size]);
    }
    std::ranges::sort(replaced_);
}

const char* Accessor::place_of(size_t element) const {
    const auto found =
        std::ranges::lower_bound(replaced_, element, {}, [](auto entry) -> size_t { return entry.first; });
    if (found != replaced_.end() && found->first == element) return found->second;
    return first_ != nullptr ? first_ + element * stride_ : nullptr;
}

double Accessor::number_at(const char* place, int component) const {
    if (place == nullptr || component >= components_) return 0;
    switch (component_type_) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<int8_t>(place, component, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<uint8_t>(place, component, normalized_);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<int16_t>(place, component, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<uint16_t>(place, component, normalized_);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_as<uint32_t>(place, component, normalized_);
    default: return read_as<float>(place, component, false);
    }
}

uint32_t Accessor::index(size_t element, int component) const {
    const double value = number(element, component);
    if (!(value >= 0 && value <= UINT32_MAX)) throw Error("{} is not an index", value);
    return static_cast<uint32_t>(value);
}

vec4 Accessor::vector(size_t element, vec4 rest) const {
    const char* place = place_of(element);
    for (int component = 0; component < std::min(components_, 4); ++component)
        rest[component] = static_cast<float>(number_at(place, component));
    return rest;
}

} // namespace lamina::gltf
