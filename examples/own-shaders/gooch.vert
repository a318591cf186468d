#include "object.glsl"

out vec3 normal;

void main() {
    normal = world_normal(in_normal);
    gl_Position = clip_from_world * world_from_object() * vec4(in_position, 1.0);
}
