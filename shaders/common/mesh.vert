// Places the vertices of every step that draws meshes.
#include "mesh_varyings.glsl"
#include "object.glsl"
#include "surface.glsl"

#include "hooks/vertex"

out MESH_VARYINGS mesh;

invariant gl_Position; // a pre-pass and the pass after it must find the same depth

void main() {
    mat4 placed = world_from_object();
    mat3 axes = mat3(placed);
    Vertex vertex = Vertex(axes * in_position + placed[3].xyz, world_normal(in_normal), in_uv);
#if defined(MESH_LINES) || defined(MESH_POINTS) // they have no back, and may have no normal
    vec3 to_eye = unit(eye.xyz - vertex.position * eye.w);
    vertex.normal = in_normal == vec3(0.0) ? to_eye : faceforward(vertex.normal, -to_eye, vertex.normal);
#endif
    RUN_VERTEX_HOOKS

    gl_Position = clip_from_world * vec4(vertex.position, 1.0);
#ifdef MESH_POINTS
    float width = in_translation_rest.w * length(axes[1]);
    gl_PointSize = clamp(width * abs(clip_from_view[1][1]) * 0.5 * view_size.y / max(gl_Position.w, 1e-30), 2.0, 64.0);
#endif
    mesh.position = vertex.position;
    mesh.normal = vertex.normal;
    mesh.uv = vertex.uv;
    mesh.second_uv = in_second_uv;
    mesh.tangent = vec4(unit(axes * in_tangent.xyz), in_tangent.w * object_handedness());
    mesh.color = in_color;
    mesh.lightmap_uv = in_lightmap_uv;
    mesh.spare = vec3(length(axes[1]), 0.0, 0.0); // the object's scale, for billboards
    mesh.base_color = in_base_color;
    mesh.finish = in_finish;
    mesh.specular = in_specular.rgb;
    mesh.object = int(in_specular.w);
    mesh.glow = in_glow;
    mesh.relief = in_relief;
}
