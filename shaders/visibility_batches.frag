uniform usampler2D triangle_ids;
uniform usamplerBuffer drawn;

void main() {
    int draw = int(texelFetch(triangle_ids, ivec2(gl_FragCoord.xy), 0).r >> 7);
    gl_FragDepth = draw > 0 ? uintBitsToFloat(texelFetch(drawn, max(10 * draw - 1, 0)).z) : 0.0;
}
