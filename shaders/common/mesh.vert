// Places the vertices of every step that draws meshes.
#include "mesh_point.glsl"

#include "hooks/vertex"

out MESH_VARYINGS mesh;

invariant gl_Position; // a pre-pass and the pass after it must find the same depth

void main() {
    Vertex vertex = placed_vertex();
#if defined(MESH_LINES) || defined(MESH_POINTS) // they have no back, and may have no normal
    vec3 to_eye = unit(eye.xyz - vertex.position * eye.w);
    vertex.normal = in_normal == vec3(0.0) ? to_eye : faceforward(vertex.normal, -to_eye, vertex.normal);
#endif
    RUN_VERTEX_HOOKS

    MeshPoint point = mesh_point(vertex);
    gl_Position = clip_from_world * vec4(vertex.position, 1.0);
#ifdef MESH_POINTS
    float width = in_translation_rest.w * point.spare.x;
    gl_PointSize = clamp(width * abs(clip_from_view[1][1]) * 0.5 * view_size.y / max(gl_Position.w, 1e-30), 2.0, 64.0);
#endif
#define OF_POINT(name) point.name
    HAND_ON(mesh, point, OF_POINT);
}
