// A gauge along the bottom of the picture, filled to `share`.
uniform float share;

in vec2 uv;
out vec4 out_color;

void main() {
    // At common sizes these edges miss the pixel centres, where drivers would round differently.
    vec2 place = (uv - vec2(0.1001, 0.0501)) / vec2(0.8, 0.03);
    if (place != clamp(place, 0.0, 1.0)) discard;
    out_color = place.x < share ? vec4(1.0, 0.4, 0.3, 1.0) : vec4(0.25, 0.28, 0.34, 1.0);
}
