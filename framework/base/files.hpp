#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace lamina {

using Path = std::filesystem::path;

inline constexpr uintmax_t max_file_size = (uintmax_t{1} << 31) - 1; // the libraries count bytes in an int

// Throws unless `path` is a regular file within the size limit. A device or a pipe could block for ever.
void require_file(const Path& path);

std::string read_file(const Path& path);

// For hot reload: `observer` hears of each file that is about to be read or looked for, on the thread that does so.
void observe_files(std::function<void(const Path&)> observer);
void note_use(const Path& path);

// The same without a UTF-8 byte-order mark.
std::string read_text(const Path& path);
std::string_view without_byte_order_mark(std::string_view text);

// Throws unless a file could be put at `path`, so that long work can fail before it starts.
void require_writable(const Path& path);

// The file appears whole or not at all: `write` fills a temporary one beside it, which then takes its place.
void write_file(const Path& path, const std::function<void(const Path& temporary)>& write);
void write_file(const Path& path, std::string_view bytes);

// `wanted`, or if that exists "name-2.png", "name-3.png" and so on.
Path unused_name(const Path& wanted);

// Both are absolute and normal.
bool lies_in(const Path& path, const Path& folder);

// ".gltf" for "Model.GLTF".
std::string extension_of(const Path& path);

} // namespace lamina
