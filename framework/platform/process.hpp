#pragma once

#include <lamina/base/files.hpp>

#include <chrono>
#include <vector>

namespace lamina {

struct ProcessLimits {
    std::chrono::milliseconds time;
    size_t memory_bytes;
};

struct ProcessResult {
    enum class End { exited, crashed, timed_out };
    End end = End::exited;
    int status = 0;
    std::string output; // standard output
};

// Has a write past the size limit of `ulimit -f` fail, as on a full disk, and not end the process.
void survive_file_size_limit();

// Runs a program, with no shell between, until it ends or passes a limit.
ProcessResult run_process(const Path& program, const std::vector<std::string>& arguments, const ProcessLimits& limits);

// Hands the memory that this process has freed back to the system. The C library would keep it, for more of the same.
void release_free_memory();

} // namespace lamina
