layout(location = 0) in vec2 position;
in vec3 color;
out vec3 blended_color;

void main() {
    blended_color = color;
    gl_Position = vec4(position, 0.0, 1.0);
}
