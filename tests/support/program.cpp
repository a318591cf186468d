#include "support/program.hpp"

#include <lamina/base/text.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

namespace lamina::test {

Child::Child(const Scratch& scratch, const std::vector<std::string>& words) {
    std::vector<std::string> all{"env", "-C", scratch / "", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
    all.insert(all.end(), words.begin(), words.end());
    std::vector<char*> argv(all.size() + 1);
    std::ranges::transform(all, argv.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, logs_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, logs_.write("err", "").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&process_, "env", &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw Error("cannot run {}", join(words, " "));
}

Child::~Child() {
    if (process_ == 0) return;
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
}

std::string Child::output_so_far() const {
    return read_file(logs_ / "out");
}

Outcome Child::wait() {
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : -1, output_so_far(), read_file(logs_ / "err")};
    if (const size_t start = outcome.err.find("lamina: info: no GPU is usable"); start != std::string::npos) {
        outcome.err.erase(start, outcome.err.find('\n', start) + 1 - start);
        outcome.fell_back_to_software = true;
    }
    return outcome;
}

Outcome run_lamina(const Scratch& scratch, const std::string& arguments, std::vector<std::string> environment) {
    environment.emplace_back(LAMINA_PROGRAM);
    for (const std::string& word : split(arguments, ' '))
        if (!word.empty()) environment.push_back(word);
    return Child(scratch, environment).wait();
}

} // namespace lamina::test
