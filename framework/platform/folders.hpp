#pragma once

#include <lamina/base/files.hpp>

namespace lamina {

// Where the lamina library itself was loaded from.
Path library_folder();

// The same for the running program.
Path program_folder();

// As it was started.
std::string program_name();

// Empty if the user has none.
Path home_folder();

// Where lamina may keep files that it can make again. Empty if the user has no such place.
Path cache_folder();

} // namespace lamina
