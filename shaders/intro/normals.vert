uniform mat4 view_from_object;
uniform mat4 clip_from_view;
uniform mat3 normal_matrix;
uniform int mode;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec3 normal;
out vec3 blended_color;

// x, y and z become red, green and blue as they are, so what is negative shows as black.
void main() {
    gl_Position = clip_from_view * view_from_object * vec4(position, 1.0);
    if (mode == 1) blended_color = normalize(normal_matrix * normal);
    else if (mode == 2) blended_color = normal;
    else if (mode == 3) blended_color = gl_Position.xyz;
    else if (mode == 4) blended_color = position;
    else blended_color = vec3(uv, 0.0);
}
