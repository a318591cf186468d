in vec3 stroke_color;
noperspective in vec2 place;
flat in float stroke_length;
out vec4 out_color;

void main() {
    float from_line = distance(place, vec2(clamp(place.x, 0.0, stroke_length), 0.0));
    if (from_line > 1.0) discard;
    out_color = vec4(stroke_color, 1.0);
}
