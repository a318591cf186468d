// The nearest of a pixel's samples, so that nothing drawn later eats into an edge.
uniform sampler2DMS depth_samples;
out float out_coverage;

void main() {
    float nearest = 0.0;
    float drawn = 0.0;
    for (int i = 0; i < textureSamples(depth_samples); ++i) {
        float raw = texelFetch(depth_samples, ivec2(gl_FragCoord.xy), i).r;
        nearest = max(nearest, raw);
        drawn += float(raw > 0.0);
    }
    gl_FragDepth = nearest;
    out_coverage = drawn / float(textureSamples(depth_samples));
}
