#pragma once

#include "support/rendering.hpp"

#include <lamina/app/demo_subject.hpp>

namespace lamina::test {

// A self-drawing demo, run as `view` runs it.
class RunningDemo {
public:
    explicit RunningDemo(std::string_view name) : subject_(*find_demo(name), {}) {}

    RunningDemo& set(std::string_view parameter, std::string_view value) {
        subject_.demo->parameter(parameter).parse(value);
        return *this;
    }

    Image draw(ivec2 size, double time = 0, const Input& input = {}) {
        return read_image(subject_.draw(size, time, input));
    }

    std::string status() const { return subject_.demo->status(); }

private:
    DemoSubject subject_;
};

} // namespace lamina::test
