#pragma once

#include <lamina/base/log.hpp>
#include <lamina/base/parallel.hpp>

#include <mutex>

namespace lamina {

// parallel_for(), with a line of progress such as "reading mesh 3 of 20".
inline void for_each_with_progress(std::string_view what, size_t count, const std::function<void(size_t)>& work) {
    constexpr size_t most_updates = 200;
    std::mutex mutex;
    size_t done = 0;
    log::progress(what, 0, count);
    try {
        parallel_for(count, [&](size_t index) {
            work(index);
            const std::scoped_lock lock(mutex);
            if (++done % (count / most_updates + 1) == 0) log::progress(what, done, count);
        });
    } catch (...) {
        log::progress(what, 0, 0);
        throw;
    }
    log::progress(what, 0, 0);
}

} // namespace lamina
