// One triangle over the whole target, at the depth that stands for a batch.
uniform float batch_depth;

void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, batch_depth, 1.0);
}
