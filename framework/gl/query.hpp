#pragma once

#include <lamina/gl/object.hpp>

#include <cstdint>
#include <optional>

namespace lamina::gl {

enum class Counted {
    primitives, // as they leave the last stage before the rasteriser
    samples,    // that pass the depth test
};

// Counts for the commands between begin and end. Only one of each kind can be under way at a time.
class Query : public Object {
public:
    explicit Query(Counted what);

    void begin() const;
    void end() const;

    // Empty until the GPU has got there. Never waits.
    std::optional<uint64_t> count() const;

private:
    unsigned target_;
};

// The GPU's time from begin to end. It is made of two timestamps, so any number can be under way.
class TimerQuery {
public:
    TimerQuery();

    void begin() const;
    void end() const;

    // Empty until the GPU has got there. Never waits.
    std::optional<double> milliseconds() const;

    // Waits for it.
    double finished_milliseconds() const;

private:
    Object start_;
    Object stop_;
};

} // namespace lamina::gl
