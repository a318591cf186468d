#pragma once

#include <lamina/base/files.hpp>

#include <map>
#include <mutex>
#include <thread>

namespace lamina {

// Notices when any file changes that lamina has read, or looked for, since this was made. Only one may exist. It
// compares times and sizes, which also works on network drives and for editors that replace a file.
class FileWatch {
public:
    struct Changes {
        bool read_here = false;      // on the thread that made the watch
        bool read_elsewhere = false; // only on others

        explicit operator bool() const { return read_here || read_elsewhere; }
    };

    FileWatch();
    FileWatch(const FileWatch&) = delete;
    FileWatch& operator=(const FileWatch&) = delete;
    ~FileWatch();

    // Since the last call.
    Changes poll();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, uintmax_t>;
    struct Entry {
        Stamp stamp;
        bool read_here = false;
    };

    static Stamp stamp_of(const Path& path);
    Changes look();

    std::thread::id owner_ = std::this_thread::get_id();
    std::mutex mutex_;
    std::map<Path, Entry> files_;
    std::chrono::steady_clock::time_point next_look_;
};

} // namespace lamina
