#if EARLY_TESTS
layout(early_fragment_tests) in;
#endif

layout(std430) buffer Counter {
    uint runs;
};

in vec2 uv;
flat in float depth;
out vec4 out_color;

void main() {
    atomicAdd(runs, 1u);
#if FRAG_DEPTH
    gl_FragDepth = 1.0 - depth; // ignored after an early test, which has stored the depth already
#endif
    vec3 tint = mix(vec3(1.0, 0.72, 0.25), vec3(0.25, 0.4, 1.0), depth);
    out_color = vec4(tint * mix(0.72, 1.0, pow(max(uv.x, uv.y), 6.0)), 1.0);
}
