#pragma once

#include <lamina/gl/framebuffer.hpp>
#include <lamina/gl/program.hpp>
#include <lamina/gl/vertex_array.hpp>

namespace lamina {

// Work of no meaning that keeps the GPU busy, for a time in proportion to `amount`.
class BusyWork {
public:
    static constexpr int largest_amount = 1 << 14;

    BusyWork();

    void shade_pixels(int amount) const;
    void transform_vertices(int amount) const;

private:
    gl::Program program_;
    gl::Texture target_;
    gl::Framebuffer framebuffer_;
    gl::VertexArray no_vertices_;
};

} // namespace lamina
