#include <lamina/base/log.hpp>

#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <mutex>

namespace lamina::log {
namespace {

std::atomic<int> problems{0};
std::mutex progress_mutex;
std::string progress_text;

bool is_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

// One call, so that the lines of several threads don't mix. A closed standard error is no reason to fail.
void put(const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

} // namespace

void write(Level level, std::string_view message) {
    constexpr std::array plain{"info:", "warning:", "error:"};
    constexpr std::array colored{"\033[32minfo:\033[m", "\033[1;33mwarning:\033[m", "\033[1;31merror:\033[m"};
    if (level != Level::note) ++problems;
    put(fmt::format("lamina: {} {}\n", (is_terminal() ? colored : plain)[static_cast<size_t>(level)], message));
}

int problem_count() {
    return problems;
}

void progress(std::string_view what, size_t done, size_t total) {
    const std::scoped_lock lock(progress_mutex);
    progress_text = done < total ? fmt::format("{} {} of {}", what, done + 1, total) : "";
    if (is_terminal()) put(fmt::format("\033[K{}\r", progress_text));
}

std::string progress_line() {
    const std::scoped_lock lock(progress_mutex);
    return progress_text;
}

} // namespace lamina::log
