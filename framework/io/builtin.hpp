#pragma once

#include <lamina/base/files.hpp>

#include <optional>
#include <span>
#include <vector>

// Text files that are compiled in: lamina's own, and the shaders of a program that is built on it. In its build tree
// each reads them from its sources instead, so an edit needs no rebuild.
namespace lamina {

// By its path in lamina's sources: "shaders/ssao.frag".
std::optional<std::string> builtin_file(const std::string& path);

// The files in `folder`, without it and without their extension.
std::vector<std::string> builtin_names(const std::string& folder);

// A file that the program embedded with lamina_shaders() in CMake, by its full path or that in its folder. The result
// is the full path and the text.
std::optional<std::pair<Path, std::string>> program_file(const Path& path);

// For the files that cmake/embed.cmake writes.
namespace embedded {

struct File {
    std::string_view path;
    std::string_view text;
};

struct Folder {
    std::string_view source;
    std::string_view build;
    std::span<const File> files;
};

extern const Folder builtin;
bool add(const Folder& of_program);

} // namespace embedded
} // namespace lamina
