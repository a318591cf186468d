uniform mat4 view_from_object; // the model-view matrix
uniform mat4 clip_from_view;   // the projection

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 color;
out vec3 blended_color;

void main() {
    blended_color = color;
    gl_Position = clip_from_view * view_from_object * vec4(position, 1.0);
}
