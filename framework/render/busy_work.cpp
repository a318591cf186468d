#include <lamina/gl/draw.hpp>
#include <lamina/render/busy_work.hpp>
#include <lamina/render/shaders.hpp>

namespace lamina {

BusyWork::BusyWork()
    : program_(load_program({"common/fullscreen.vert", "common/busy.frag"})), target_({gl::Format::RGBA8, ivec2(512)}),
      framebuffer_({&target_}) {}

void BusyWork::shade_pixels(int amount) const {
    framebuffer_.bind();
    gl::draw(program_, no_vertices_, 3, {.blend = gl::Blend::add}, amount);
}

void BusyWork::transform_vertices(int amount) const {
    framebuffer_.bind();
    gl::draw(program_, no_vertices_, 3 * 16384 * amount, {.scissor = ivec4(0, 0, 1, 1)});
}

} // namespace lamina
