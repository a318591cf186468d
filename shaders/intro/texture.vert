uniform mat4 clip_from_object;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 color;
layout(location = 2) in vec2 corner_uv;
out vec3 face_color;
out vec2 uv;

void main() {
    face_color = color;
    uv = corner_uv;
    gl_Position = clip_from_object * vec4(position, 1.0);
}
