// Runs waves down a tessellated mesh.
#include "math.glsl"
#include "mesh_varyings.glsl"
#include "view.glsl"

uniform float height = 0.03; //@ 0..0.1 Of the waves
//@ reach 0.1

layout(triangles) in;
in MESH_VARYINGS corners[];
out MESH_VARYINGS mesh;

#define BLENDED(name) \
    (gl_TessCoord.x * corners[0].name + gl_TessCoord.y * corners[1].name + gl_TessCoord.z * corners[2].name)

void main() {
    HAND_ON(mesh, corners[0], BLENDED);
    const float waves = 24.0; // radians a metre
    float phase = waves * scene_position(mesh.position).y + 4.0 * time;
    vec3 normal = unit(mesh.normal);
    mesh.position += normal * height * sin(phase);
    mesh.normal = unit(normal - (vec3(0.0, 1.0, 0.0) - normal * normal.y) * height * waves * cos(phase));
    gl_Position = clip_from_world * vec4(mesh.position, 1.0);
}
