// One instance is one layer: a rectangle, the nearest at the lower left and the farthest at the upper right.
uniform int layers;
uniform float layer_size;
uniform bool near_first;

out vec2 uv;
flat out float depth;

void main() {
    int layer = near_first ? gl_InstanceID : layers - 1 - gl_InstanceID;
    depth = (float(layer) + 0.5) / float(layers);
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 center = mix(vec2(-0.3, -0.2), vec2(0.3, 0.4), depth);
    gl_Position = vec4(center + layer_size * (2.0 * uv - 1.0), 2.0 * depth - 1.0, 1.0);
}
