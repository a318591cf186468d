// The farthest of a pixel's samples, so that a pixel with any background in it counts as background.
uniform sampler2DMS depth_samples;
out float out_coverage;

void main() {
    float farthest = 1.0;
    float drawn = 0.0;
    for (int i = 0; i < textureSamples(depth_samples); ++i) {
        float raw = texelFetch(depth_samples, ivec2(gl_FragCoord.xy), i).r;
        farthest = min(farthest, raw);
        drawn += float(raw > 0.0);
    }
    gl_FragDepth = farthest;
    out_coverage = drawn / float(textureSamples(depth_samples));
}
