in vec2 uv;
out vec4 out_color;

void main() {
    float glow = 1.0 - smoothstep(0.0, 0.75, distance(uv, vec2(0.6, 0.45)));
    out_color = vec4(mix(vec3(0.02, 0.03, 0.07), vec3(0.09, 0.12, 0.22), glow), 1.0);
}
