// OpenGL's lines are one pixel wide. This puts a rectangle around each, with room for round ends.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec2 radius; // in normalised device coordinates, so that x and y differ

in vec3 end_color[];
out vec3 stroke_color;
noperspective out vec2 place; // along and across the line from its start, in radii
flat out float stroke_length;

// `end` is 0 or 1, and `side` is -1 or 1. `line` goes from the start to the end, in radii.
void emit_corner(int end, float side, vec2 line) {
    vec2 along = length(line) > 1e-3 ? normalize(line) : vec2(1.0, 0.0);
    vec2 corner = vec2(2 * end - 1, side);
    gl_Position = gl_in[end].gl_Position;
    gl_Position.xy += mat2(along, -along.y, along.x) * corner * radius * gl_Position.w;
    stroke_color = end_color[end];
    stroke_length = length(line);
    place = corner + vec2(float(end) * length(line), 0.0);
    EmitVertex();
}

void main() {
    vec2 line = (gl_in[1].gl_Position.xy / gl_in[1].gl_Position.w - gl_in[0].gl_Position.xy / gl_in[0].gl_Position.w)
              / radius;
    // Not a loop: Mesa 26's optimiser of varyings can break outputs that a geometry shader writes in one.
    emit_corner(0, -1.0, line);
    emit_corner(0, 1.0, line);
    emit_corner(1, -1.0, line);
    emit_corner(1, 1.0, line);
}
