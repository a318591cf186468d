#include "common/math.glsl"
#include "common/mesh_varyings.glsl"
#include "common/view.glsl"

layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in MESH_VARYINGS point[];
out MESH_VARYINGS mesh;

invariant gl_Position;

#define OWN(name) point[0].name

// `corner` goes from (0, 0) at the quad's bottom left to (1, 1). `foot` is the middle of its lower edge.
void emit_corner(vec2 corner, vec3 foot, vec3 right, vec3 up, vec2 size, vec3 to_eye) {
    vec3 position = foot + right * (corner.x - 0.5) * size.x + up * corner.y * size.y;
#ifdef VIEW_CASTS_SHADOWS
    // The light's quad crosses the camera's, and would shade half of it. Moved back along the light it casts the
    // same shadow from behind. An upright one only leans back, and never as far as the ground.
#ifdef MESH_UPRIGHT
    position -= direction_to_eye(position) * corner.y * min(3.0 * size.x, 0.9 * size.y / max(to_eye.y, 1e-3));
#else
    position -= direction_to_eye(position) * 0.5 * length(size);
#endif
#endif
    HAND_ON(mesh, point[0], OWN);
    mesh.position = position;
    // The normals bulge as if the thing were round.
    mesh.normal = cross(right, up) * 0.6 + right * (2.0 * corner.x - 1.0) + up * mix(-0.2, 1.2, corner.y);
    mesh.tangent = vec4(right, 1.0);
    mesh.uv = vec2(corner.x, 1.0 - corner.y);
    mesh.spare = vec3(size, 0.0);
    gl_Position = clip_from_world * vec4(position, 1.0);
    EmitVertex();
}

void main() {
    vec2 size = point[0].uv * point[0].spare.x;
    mat3 view_axes = transpose(mat3(view_from_world));
    vec3 to_eye = direction_to_eye(point[0].position);
#ifdef MESH_UPRIGHT
    vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 right = abs(to_eye.y) < 0.9999 ? unit(cross(up, to_eye)) : view_axes[0];
    vec3 foot = point[0].position;
#else
    vec3 up = view_axes[1];
    vec3 right = view_axes[0];
    vec3 foot = point[0].position - 0.5 * size.y * up;
#endif
    // Not a loop: Mesa 26's optimiser of varyings can break outputs that a geometry shader writes in one.
    emit_corner(vec2(0.0, 0.0), foot, right, up, size, to_eye);
    emit_corner(vec2(1.0, 0.0), foot, right, up, size, to_eye);
    emit_corner(vec2(0.0, 1.0), foot, right, up, size, to_eye);
    emit_corner(vec2(1.0, 1.0), foot, right, up, size, to_eye);
}
