// From a mesh's attributes to what the fragment shader gets of them.
#include "mesh_varyings.glsl"
#include "object.glsl"
#include "surface.glsl"

struct MeshPoint {
    MESH_FIELDS(highp, highp)
};

Vertex placed_vertex() {
    mat4 placed = world_from_object();
    return Vertex(mat3(placed) * in_position + placed[3].xyz, world_normal(in_normal), in_uv);
}

MeshPoint mesh_point(Vertex vertex) {
    mat3 axes = mat3(world_from_object());
    vec4 tangent = vec4(unit(axes * in_tangent.xyz), in_tangent.w * object_handedness());
    vec3 spare = vec3(length(axes[1]), 0.0, 0.0); // the object's scale, for billboards
    return MeshPoint(vertex.position, vertex.normal, vertex.uv, in_second_uv, tangent, in_color, in_lightmap_uv, spare,
                     in_base_color, in_finish, in_specular.rgb, int(in_specular.w), in_glow, in_relief);
}
