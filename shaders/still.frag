uniform sampler2D color;
uniform sampler2D previous_still;
uniform float share; // of this frame in the mean so far
out vec4 out_still;
out vec4 out_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 earlier = share < 1.0 ? texelFetch(previous_still, pixel, 0) : vec4(0.0);
    out_still = earlier + (texelFetch(color, pixel, 0) - earlier) * share;
    out_color = out_still;
}
