uniform sampler2D checkerboard;
uniform int mode;

in vec3 face_color;
in vec2 uv;
out vec4 out_color;

bool differs_from_neighbor(vec3 here, vec2 texels_away) {
    vec2 texel_size = 1.0 / vec2(textureSize(checkerboard, 0));
    return distance(here, texture(checkerboard, uv + texels_away * texel_size).rgb) > 0.01;
}

void main() {
    vec3 texel = texture(checkerboard, uv).rgb;
    vec3 color = face_color * texel;
    if (mode == 2 && uv.x > 0.5) color = vec3(1.0, 0.0, 0.0);
    if (mode == 3) {
        if (differs_from_neighbor(texel, vec2(0.0, 1.0))) color = vec3(1.0, 1.0, 0.0);
        if (differs_from_neighbor(texel, vec2(1.0, 0.0))) color = vec3(1.0);
    }
    out_color = vec4(color, 1.0);
}
