uniform mat4 world_from_object; // scales evenly, so it serves for normals too
uniform mat4 clip_from_world;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec3 world_position;
out vec3 world_normal;

void main() {
    world_position = (world_from_object * vec4(position, 1.0)).xyz;
    world_normal = mat3(world_from_object) * normal;
    gl_Position = clip_from_world * vec4(world_position, 1.0);
}
