// The mean of four bilinear taps, `offset` texels out along each diagonal.
vec3 four_taps(sampler2D source, vec2 uv, float offset) {
    vec2 d = offset / vec2(textureSize(source, 0));
    vec2 across = vec2(d.x, -d.y);
    return 0.25 * (textureLod(source, uv + d, 0.0).rgb + textureLod(source, uv - d, 0.0).rgb +
                   textureLod(source, uv + across, 0.0).rgb + textureLod(source, uv - across, 0.0).rgb);
}
