#pragma once

#include <lamina/base/files.hpp>

#include <optional>
#include <span>
#include <vector>

// The shaders and pipelines that come with lamina, by their path in its sources: "shaders/ssao.frag". A library in
// its build tree reads them from the sources, so an edit needs no rebuild. Any other has them embedded.
namespace lamina {

std::optional<std::string> builtin_file(const std::string& path);

// The files in `folder`, without it and without their extension.
std::vector<std::string> builtin_names(const std::string& folder);

// Defined by the file that cmake/embed.cmake writes.
namespace embedded {

struct File {
    std::string_view path;
    std::string_view text;
};

std::span<const File> files();
extern const char* const source_folder;
extern const char* const build_folder;

} // namespace embedded
} // namespace lamina
