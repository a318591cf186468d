#pragma once

#include <fmt/format.h>

#include <string_view>

// Messages for the user, on standard error. Safe to call from any thread.
namespace lamina::log {

enum class Level { note, warning, error };

void write(Level level, std::string_view message);

// How many warnings and errors have been written. Strict runs fail when it grows.
int problem_count();

template <class... Args>
void note(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::note, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

// Rewrites one line of progress, on a terminal only. It vanishes when `done` reaches `total`.
void progress(std::string_view what, size_t done, size_t total);

// That line, for the window. Empty when nothing is under way.
std::string progress_line();

} // namespace lamina::log
