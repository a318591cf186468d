#pragma once

#include <lamina/gl/program.hpp>
#include <lamina/gl/state.hpp>
#include <lamina/gl/vertex_array.hpp>

// The commands that make the GPU work. Draws go into the framebuffer that was bound last.
namespace lamina::gl {

// Draws `count` vertices, through the vertex array's indices if it has any.
void draw(const Program& program, const VertexArray& vertices, int count, const DrawState& state = {},
          int instances = 1);

// One indexed draw, laid out as OpenGL reads it from a buffer.
struct DrawCommand {
    uint32_t index_count;
    uint32_t instance_count;
    uint32_t first_index;
    uint32_t base_vertex;
    uint32_t first_instance;
};

// Runs `count` DrawCommands from `commands`, starting at number `first`. `indices` become the vertex array's.
void draw_indirect(const Program& program, const VertexArray& vertices, const Buffer& indices, const Buffer& commands,
                   size_t first, size_t count, const DrawState& state);

// Runs a compute shader in enough work groups to cover `threads`.
void dispatch(const Program& program, ivec3 threads);

// Makes what shaders stored in images and buffers visible to all later commands.
void memory_barrier();

// Restores OpenGL's defaults, for code such as Dear ImGui that draws without these wrappers.
void reset_state();

// Hands the commands so far to the driver; `finish` also waits until they are done.
void submit();
void finish();

} // namespace lamina::gl
