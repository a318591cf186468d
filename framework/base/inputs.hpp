#pragma once

#include <lamina/base/files.hpp>

namespace lamina {

// While one exists, require_writable() and write_file() refuse every file that has been read since it was made.
class InputGuard {
public:
    InputGuard();
    InputGuard(const InputGuard&) = delete;
    InputGuard& operator=(const InputGuard&) = delete;
    ~InputGuard();
};

void note_input(const Path& path);

// For a file that is read in order to be renewed. It holds until the file is read again.
void allow_replacing(const Path& path);

// When the newest input was written.
std::filesystem::file_time_type inputs_last_written();

// Throws a UsageError if `output` is an input, by whatever name.
void require_no_input(const Path& output);

} // namespace lamina
