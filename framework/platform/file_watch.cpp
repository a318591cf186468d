#include <lamina/platform/file_watch.hpp>
#include <lamina/platform/folders.hpp>

#include <utility>

namespace lamina {
namespace {

using namespace std::chrono_literals;

constexpr auto between_looks = 50ms;
constexpr auto to_finish_saving = 20ms; // an editor empties a file before it fills it

} // namespace

FileWatch::FileWatch() {
    observe_files([this, cache = cache_folder()](const Path& path) {
        if (lies_in(path, cache)) return;
        const std::scoped_lock lock(mutex_);
        const auto [entry, is_new] = files_.try_emplace(path);
        if (is_new) entry->second.stamp = stamp_of(path);
        entry->second.read_here |= std::this_thread::get_id() == owner_;
    });
}

FileWatch::~FileWatch() {
    observe_files({});
}

FileWatch::Stamp FileWatch::stamp_of(const Path& path) {
    std::error_code missing;
    return {last_write_time(path, missing), file_size(path, missing)};
}

FileWatch::Changes FileWatch::look() {
    const std::scoped_lock lock(mutex_);
    Changes changes;
    for (auto& [path, entry] : files_)
        if (const Stamp now = stamp_of(path); std::exchange(entry.stamp, now) != now)
            (entry.read_here ? changes.read_here : changes.read_elsewhere) = true;
    return changes;
}

FileWatch::Changes FileWatch::poll() {
    if (std::chrono::steady_clock::now() < next_look_) return {};
    next_look_ = std::chrono::steady_clock::now() + between_looks;
    const Changes first = look();
    if (!first) return first;
    std::this_thread::sleep_for(to_finish_saving);
    const Changes second = look();
    return {first.read_here || second.read_here, first.read_elsewhere || second.read_elsewhere};
}

} // namespace lamina
