#pragma once

#include <lamina/gl/object.hpp>

#include <optional>

namespace lamina::gl {

// The GPU's time for the commands between begin and end. Only one can be under way at a time.
class TimerQuery : public Object {
public:
    TimerQuery();

    void begin() const;
    static void end();

    // Empty until the GPU has got there. Never waits.
    std::optional<double> milliseconds() const;
};

} // namespace lamina::gl
