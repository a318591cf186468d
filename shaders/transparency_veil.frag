// Covers the picture by as much as all of a pixel's layers do together.
uniform sampler2D layer_sums;
out vec4 out_color;

void main() {
    float stopped = texelFetch(layer_sums, ivec2(gl_FragCoord.xy), 0).r;
    if (stopped == 0.0) discard;
    out_color = vec4(0.0, 0.0, 0.0, 1.0 - exp(-stopped));
}
