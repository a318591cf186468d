// The mean of a pixel's samples. Alpha is the share of them that was drawn.
uniform sampler2DMS color_samples;
out vec4 out_color;

void main() {
    out_color = vec4(0.0);
    for (int i = 0; i < textureSamples(color_samples); ++i)
        out_color += texelFetch(color_samples, ivec2(gl_FragCoord.xy), i);
    out_color /= float(textureSamples(color_samples));
}
