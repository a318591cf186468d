#pragma once

#include <lamina/app/subject.hpp>

#include <future>

namespace lamina {

// Prepares subjects on another thread, so that the window stays live. Of those asked for, only the last counts.
class Loader {
public:
    struct Job {
        Options options;
        bool is_reload = false; // of the subject that is open
    };

    void start(Job job);

    bool is_busy() const { return result_.valid(); }
    const Job& job() const { return job_; }

    // Waits so long at most.
    bool is_done(std::chrono::milliseconds patience = {});

    // Once it is done. The result needs a context. Throws what the loading threw.
    std::function<std::unique_ptr<Subject>()> take() { return std::exchange(result_, {}).get(); }
    void throw_if_failed() const { result_.get(); }

private:
    Job job_;
    std::optional<Job> next_;
    std::shared_future<std::function<std::unique_ptr<Subject>()>> result_;
};

} // namespace lamina
