#include "common/math.glsl"
#include "common/mesh_varyings.glsl"
#include "common/view.glsl"

layout(triangles, fractional_odd_spacing, ccw) in;
in MESH_VARYINGS corners[];
out MESH_VARYINGS mesh;

uniform sampler2DArray height_maps;

invariant gl_Position;

#define BLENDED(name) \
    (gl_TessCoord.x * corners[0].name + gl_TessCoord.y * corners[1].name + gl_TessCoord.z * corners[2].name)

void main() {
    HAND_ON(mesh, corners[0], BLENDED);
    // `precise` keeps the sums symmetric, so the two patches along an edge get the very same points.
    precise vec3 flat_position = BLENDED(position);
    precise vec3 normal = BLENDED(normal);
    precise vec2 uv = BLENDED(uv);
    float height = textureLod(height_maps, vec3(uv, corners[0].relief.y), 0.0).r;
    mesh.position = flat_position + unit(normal) * (height * corners[0].relief.x);
    gl_Position = clip_from_world * vec4(mesh.position, 1.0);
}
