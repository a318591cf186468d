#include <lamina/base/error.hpp>
#include <lamina/platform/process.hpp>

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace lamina {
namespace {

// Returns 0 or an error number. A bare fork would be unsafe here, since the driver runs threads.
int spawn(pid_t& child, std::vector<std::string> words, int output) {
    std::vector<char*> argv;
    argv.reserve(words.size() + 1);
    for (std::string& word : words)
        argv.push_back(word.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// False if the time ran out before the end of the pipe.
bool read_all(int pipe, std::chrono::milliseconds limit, std::string& output) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    std::array<char, 1 << 16> chunk{};
    while (true) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
        pollfd waiting{pipe, POLLIN, 0};
        const int ready = left.count() > 0 ? poll(&waiting, 1, static_cast<int>(left.count())) : 0;
        if (ready == 0) return false;
        if (ready < 0) continue; // a signal came
        const ssize_t count = read(pipe, chunk.data(), chunk.size());
        if (count <= 0) return true;
        output.append(chunk.data(), static_cast<size_t>(count));
    }
}

} // namespace

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

ProcessResult run_process(const Path& program, const std::vector<std::string>& arguments, const ProcessLimits& limits) {
    std::array<int, 2> pipe{};
    if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw Error("cannot run {}: {}", program.string(), std::strerror(errno));
    std::vector<std::string> words{program.string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    pid_t child = 0;
    const int error = spawn(child, words, pipe[1]);
    close(pipe[1]);
    if (error != 0) {
        close(pipe[0]);
        throw Error("cannot run {}: {}", program.string(), std::strerror(error));
    }
    const rlimit memory{limits.memory_bytes, limits.memory_bytes};
    const rlimit no_core{0, 0};
    prlimit(child, RLIMIT_DATA, &memory, nullptr);
    const auto seconds = static_cast<rlim_t>(2 * std::chrono::ceil<std::chrono::seconds>(limits.time).count());
    const rlimit processor_time{seconds, seconds}; // ends it even if this process is killed first
    prlimit(child, RLIMIT_CPU, &processor_time, nullptr);
    prlimit(child, RLIMIT_CORE, &no_core, nullptr);

    ProcessResult result;
    const bool finished = read_all(pipe[0], limits.time, result.output);
    close(pipe[0]);
    if (!finished) kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    if (!finished)
        result.end = ProcessResult::End::timed_out;
    else if (WIFEXITED(status))
        result.status = WEXITSTATUS(status);
    else
        result.end = ProcessResult::End::crashed;
    return result;
}

void release_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace lamina
