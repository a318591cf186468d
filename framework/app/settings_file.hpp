#pragma once

#include <lamina/app/options.hpp>

// The options that decide a picture, as a .lamina file or a PNG holds them. docs/sharing.md has the format.
namespace lamina {

inline const std::string settings_extension = ".lamina";

// By its extension.
bool carries_settings(const std::string& file);

// For keeping in `file`. No path in it is absolute.
std::string settings_text(Options options, const Path& file);

// With paths that hold from the working folder.
Options load_settings(const Path& file);

// `lamina view ...`, quoted for a POSIX shell.
std::string command_line(const Options& options);

} // namespace lamina
