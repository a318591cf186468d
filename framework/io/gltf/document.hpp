#pragma once

#include <lamina/base/error.hpp>
#include <lamina/base/files.hpp>
#include <lamina/base/math.hpp>
#include <lamina/io/references.hpp>

#include <tiny_gltf.h>

#include <deque>

// A parsed glTF file, and checked access to it. tinygltf checks neither indices nor offsets.
namespace lamina::gltf {

// tinygltf's own buffers and images stay empty.
struct Document : tinygltf::Model {
    Document() = default;
    Document(Document&&) = default; // NOLINT(performance-noexcept-move-constructor): a deque's allocates

    std::vector<std::string_view> view_bytes; // by buffer view
    std::deque<std::string> storage;          // which they point into
    std::vector<ImageSource> image_sources;
};

// What parse() throws for glTF 1, which is another format altogether.
struct FirstVersion {};

// Leaves images encoded. Throws if the file requires an extension that lamina doesn't know.
Document parse(const Path& path);

template <class Item>
const Item& item(const std::vector<Item>& items, int index, std::string_view kind) {
    if (index < 0 || index >= count_of(items)) throw Error("there is no {} {}", kind, index);
    return items[static_cast<size_t>(index)];
}

template <class Item>
std::vector<std::string> names_in(const std::vector<Item>& items) {
    std::vector<std::string> names;
    for (const Item& named : items)
        names.push_back(named.name);
    return names;
}

// `numbers` as a vector, or `fallback` if the property is absent.
template <glm::length_t N>
glm::vec<N, double> vector_or(const std::vector<double>& numbers, glm::vec<N, double> fallback) {
    if (!numbers.empty() && count_of(numbers) != N) throw Error("{} numbers stand where {} belong", numbers.size(), N);
    for (int i = 0; i < count_of(numbers); ++i)
        fallback[i] = numbers[static_cast<size_t>(i)];
    return fallback;
}

// A property of an extension. Its type is null if either is absent.
const tinygltf::Value& property(const tinygltf::ExtensionMap& extensions, const char* extension, const char* name);

// A number, or an array of them, as a list.
std::vector<double> numbers_in(const tinygltf::Value& value);

} // namespace lamina::gltf
