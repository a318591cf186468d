#include <lamina/app/workbench/loader.hpp>

namespace lamina {

void Loader::start(Job job) {
    if (is_busy()) {
        next_ = std::move(job);
        return;
    }
    job_ = std::move(job);
    result_ =
        std::async(std::launch::async, prepare_subject, job_.options, job_.is_reload ? Stale::skip : Stale::refuse);
}

bool Loader::is_done(std::chrono::milliseconds patience) {
    if (!is_busy() || result_.wait_for(patience) != std::future_status::ready) return false;
    if (!next_) return true;
    result_ = {};
    start(*std::exchange(next_, std::nullopt));
    return false;
}

} // namespace lamina
