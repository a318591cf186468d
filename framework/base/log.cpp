#include <lamina/base/log.hpp>

#include <spdlog/details/os.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <atomic>
#include <mutex>

namespace lamina::log {
namespace {

std::atomic<int> problems{0};
std::mutex progress_mutex;
std::string progress_text;

spdlog::logger make_logger() {
    spdlog::logger logger("lamina", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    logger.set_pattern("%n: %^%l:%$ %v");
    return logger;
}

} // namespace

void write(Level level, std::string_view message) {
    static spdlog::logger logger = make_logger();
    if (level == Level::note) return logger.info(message);
    ++problems;
    logger.log(level == Level::warning ? spdlog::level::warn : spdlog::level::err, message);
}

int problem_count() {
    return problems;
}

void progress(std::string_view what, size_t done, size_t total) {
    const std::scoped_lock lock(progress_mutex);
    progress_text = done < total ? fmt::format("{} {} of {}", what, done + 1, total) : "";
    if (spdlog::details::os::in_terminal(stderr)) fmt::print(stderr, "\033[K{}\r", progress_text);
}

std::string progress_line() {
    const std::scoped_lock lock(progress_mutex);
    return progress_text;
}

} // namespace lamina::log
