#pragma once

#include <lamina/gl/draw.hpp>
#include <lamina/render/renderer.hpp>

namespace lamina {

// Wall time from the first call of `draw` until the driver has finished all that it was given.
template <class Draw>
double finished_ms(Draw&& draw) {
    gl::finish();
    const Stopwatch stopwatch;
    draw();
    gl::finish();
    return stopwatch.milliseconds();
}

inline double frame_ms(Renderer& renderer, const Pipeline& pipeline, const Shot& shot) {
    return finished_ms([&] { renderer.draw(pipeline, shot); });
}

} // namespace lamina
