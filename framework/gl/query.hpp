#pragma once

#include <lamina/gl/object.hpp>

#include <cstdint>
#include <optional>

namespace lamina::gl {

enum class Counted {
    nanoseconds,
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

class TimerQuery : public Query {
public:
    TimerQuery() : Query(Counted::nanoseconds) {}

    std::optional<double> milliseconds() const;
};

} // namespace lamina::gl
