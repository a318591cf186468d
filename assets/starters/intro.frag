in vec3 blended_color;
out vec4 out_color;

void main() {
    out_color = vec4(blended_color, 1.0);
}
