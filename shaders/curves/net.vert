uniform mat4 clip_from_world;
uniform vec3 color;

layout(location = 0) in vec3 position;
out vec3 end_color;

void main() {
    end_color = color;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
