layout(vertices = 16) out;

uniform int level;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    for (int edge = 0; edge < 4; ++edge)
        gl_TessLevelOuter[edge] = float(level);
    gl_TessLevelInner[0] = float(level);
    gl_TessLevelInner[1] = float(level);
}
