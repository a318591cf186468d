// A fan of cubic curves, from the one of the first four control points to the one of the last four.
layout(isolines, equal_spacing) in;

#include "bezier.glsl"

uniform mat4 clip_from_world;
uniform int strands;

out vec3 end_color;

void main() {
    // The tessellator leaves out the isoline at y = 1.
    float across = gl_TessCoord.y * float(strands) / float(max(strands - 1, 1));
    vec4 weights = bernstein(gl_TessCoord.x);
    gl_Position = clip_from_world * vec4(mix(along_row(0, weights), along_row(1, weights), across), 1.0);
    end_color = 0.62 + 0.38 * cos(3.4 * across + 0.9 * gl_TessCoord.x + vec3(2.7, 0.2, -1.0));
}
