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
    RUN_VERTEX_HOOKS

    gl_Position = clip_from_world * vec4(vertex.position, 1.0);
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
    mesh.specular = in_specular;
    mesh.glow = in_glow;
    mesh.relief = in_relief;
}
