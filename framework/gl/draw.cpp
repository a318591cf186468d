#include <lamina/gl/draw.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <array>

namespace lamina::gl {
namespace {

template <class Enum, size_t N>
GLenum pick(Enum value, const std::array<int, N>& table) {
    return static_cast<GLenum>(table[static_cast<size_t>(value)]);
}

void enable(GLenum feature, bool on) {
    (on ? glEnable : glDisable)(feature);
}

void apply_depth(const DrawState& state) {
    enable(GL_DEPTH_TEST, state.depth_test != DepthTest::off);
    glDepthFunc(
        pick(state.depth_test, std::array{GL_ALWAYS, GL_LESS, GL_LEQUAL, GL_EQUAL, GL_GEQUAL, GL_GREATER, GL_ALWAYS}));
    glDepthMask(state.depth_write ? GL_TRUE : GL_FALSE);
    enable(GL_DEPTH_CLAMP, state.depth_clamp);
    glClipControl(GL_LOWER_LEFT, state.zero_to_one_depth ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    enable(GL_POLYGON_OFFSET_FILL, state.slope_bias != 0);
    glPolygonOffset(state.slope_bias, 0);
    enable(GL_STENCIL_TEST, state.stencil_write >= 0 || state.stencil_equal >= 0);
    glStencilFunc(state.stencil_equal >= 0 ? GL_EQUAL : GL_ALWAYS,
                  std::max({state.stencil_write, state.stencil_equal, 0}), 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, state.stencil_write >= 0 ? GL_REPLACE : GL_KEEP);
}

void apply_blend(Blend blend) {
    enable(GL_BLEND, blend != Blend::off);
    glBlendEquation(GL_FUNC_ADD);
    const GLenum source = pick(blend, std::array{GL_ONE, GL_SRC_ALPHA, GL_ONE, GL_ONE, GL_DST_COLOR});
    const GLenum target =
        pick(blend, std::array{GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ZERO});
    glBlendFuncSeparate(source, target, blend == Blend::alpha ? GL_ONE : source, target);
}

// Returns the primitive to draw.
GLenum apply(const Program& program, const VertexArray& vertices, const DrawState& state) {
    program.use();
    glBindVertexArray(vertices.id());
    apply_depth(state);
    apply_blend(state.blend);
    enable(GL_CULL_FACE, state.cull != Cull::none);
    glCullFace(state.cull == Cull::front ? GL_FRONT : GL_BACK);
    glFrontFace(state.clockwise ? GL_CW : GL_CCW);
    glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
    glPatchParameteri(GL_PATCH_VERTICES, state.patch_vertices);
    enable(GL_SCISSOR_TEST, state.scissor.has_value());
    if (state.scissor) glScissor(state.scissor->x, state.scissor->y, state.scissor->z, state.scissor->w);
    glEnable(GL_FRAMEBUFFER_SRGB); // only sRGB targets encode
    return pick(state.primitive,
                std::array{GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_PATCHES});
}

} // namespace

void draw(const Program& program, const VertexArray& vertices, int count, const DrawState& state, int instances) {
    const GLenum primitive = apply(program, vertices, state);
    if (vertices.has_indices())
        glDrawElementsInstanced(primitive, count, GL_UNSIGNED_INT, nullptr, instances);
    else
        glDrawArraysInstanced(primitive, 0, count, instances);
}

void draw_indirect(const Program& program, const VertexArray& vertices, const Buffer& indices, const Buffer& commands,
                   size_t first, size_t count, const DrawState& state) {
    const GLenum primitive = apply(program, vertices, state);
    glVertexArrayElementBuffer(vertices.id(), indices.id());
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.id());
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(DrawCommand));
    glMultiDrawElementsIndirect(primitive, GL_UNSIGNED_INT, offset, static_cast<GLsizei>(count), 0);
}

void dispatch(const Program& program, ivec3 threads) {
    program.use();
    ivec3 group_size;
    glGetProgramiv(program.id(), GL_COMPUTE_WORK_GROUP_SIZE, &group_size.x);
    const glm::uvec3 groups((threads + group_size - 1) / group_size);
    glDispatchCompute(groups.x, groups.y, groups.z);
}

void memory_barrier() {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void reset_state() {
    apply_depth({});
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
}

void submit() {
    glFlush();
}

void finish() {
    glFinish();
}

} // namespace lamina::gl
