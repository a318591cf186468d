#pragma once

#include <lamina/base/math.hpp>

#include <optional>

namespace lamina::gl {

enum class Primitive { points, lines, line_strip, triangles, triangle_strip, patches };
enum class DepthTest { off, less, less_or_equal, equal, greater_or_equal, greater, always };
enum class Cull { none, back, front };
enum class Blend { off, alpha, premultiplied, add, multiply };

// Everything besides the program and its inputs that decides what a draw does. A draw sets all of it, so nothing
// leaks from one draw into the next.
struct DrawState {
    Primitive primitive = Primitive::triangles;
    int patch_vertices = 3;
    DepthTest depth_test = DepthTest::off;
    bool depth_write = true;        // while the test is not off
    bool depth_clamp = false;       // flattens what lies outside the near and far planes onto them
    bool zero_to_one_depth = false; // clip space has z from 0 to w, which reversed depth needs, and not from -w
    float slope_bias = 0;           // adds this many times the depth's change per pixel
    int stencil_write = -1;         // from 0, what the fragments that pass the depth test leave in the stencil
    int stencil_equal = -1;         // from 0, what the stencil must hold where they are drawn
    Cull cull = Cull::none;
    bool clockwise = false; // front faces' winding
    Blend blend = Blend::off;
    bool wireframe = false;
    std::optional<ivec4> scissor; // x, y, width and height of the only pixels that may change
};

} // namespace lamina::gl
