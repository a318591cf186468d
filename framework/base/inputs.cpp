#include <lamina/base/inputs.hpp>
#include <lamina/base/text.hpp>

#include <map>
#include <mutex>
#include <optional>
#include <set>

namespace lamina {
namespace {

std::mutex inputs_mutex;
std::optional<std::map<std::string, std::set<Path>>> inputs; // by key_of

// Alike for all names of one file, also where letter case doesn't count. Empty if there is no such file.
std::string key_of(const Path& path) {
    std::error_code missing;
    return lower_case(canonical(path, missing).string());
}

} // namespace

InputGuard::InputGuard() {
    const std::scoped_lock lock(inputs_mutex);
    inputs.emplace();
}

InputGuard::~InputGuard() {
    const std::scoped_lock lock(inputs_mutex);
    inputs.reset();
}

void note_input(const Path& path) {
    const std::string key = key_of(path);
    const std::scoped_lock lock(inputs_mutex);
    if (inputs && !key.empty()) (*inputs)[key].insert(path);
}

void allow_replacing(const Path& path) {
    const std::scoped_lock lock(inputs_mutex);
    if (inputs) inputs->erase(key_of(path));
}

std::filesystem::file_time_type inputs_last_written() {
    const std::scoped_lock lock(inputs_mutex);
    auto last = std::filesystem::file_time_type::min();
    if (!inputs) return last;
    std::error_code missing;
    for (const auto& [key, paths] : *inputs)
        for (const Path& path : paths)
            last = std::max(last, last_write_time(path, missing));
    return last;
}

void require_no_input(const Path& output) {
    const std::string key = key_of(output);
    const std::scoped_lock lock(inputs_mutex);
    if (!inputs || !inputs->contains(key)) return;
    for (const Path& input : inputs->at(key))
        if (std::error_code missing; equivalent(input, output, missing))
            throw UsageError("{}: this run reads that file, and would replace it; give the output another name",
                             output.string());
}

} // namespace lamina
