layout(vertices = 8) out;

uniform int level;
uniform int strands;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_TessLevelOuter[0] = float(strands); // how many isolines
    gl_TessLevelOuter[1] = float(level);   // how many segments in each
}
