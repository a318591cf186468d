#pragma once

#include <lamina/io/gltf/document.hpp>

namespace lamina::gltf {

// The elements of an accessor, of any component type, interleaved or sparse, read where they lie.
class Accessor {
public:
    // Checks all offsets, strides and counts.
    Accessor(const Document& document, int index);

    // Over elements that were decoded from elsewhere, and lie side by side.
    Accessor(std::string_view bytes, int component_type, int components, bool normalized);

    size_t size() const { return size_; }
    int components() const { return components_; }

    double number(size_t element, int component) const { return number_at(place_of(element), component); }
    uint32_t index(size_t element, int component = 0) const;

    // Components that the accessor lacks are those of `rest`.
    vec4 vector(size_t element, vec4 rest = {0, 0, 0, 1}) const;

private:
    const char* place_of(size_t element) const; // null for zeros
    double number_at(const char* place, int component) const;
    void add_sparse_values(const Document& document, const tinygltf::Accessor& source);

    const char* first_ = nullptr;
    size_t stride_ = 0;
    size_t size_ = 0;
    int component_type_ = 0;
    int components_ = 0;
    bool normalized_ = false;
    std::vector<std::pair<uint32_t, const char*>> replaced_; // sorted
};

} // namespace lamina::gltf
