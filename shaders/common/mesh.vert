// Places the vertices of every step that draws meshes.
#include "math.glsl"
#include "mesh_varyings.glsl"
#include "surface.glsl"
#include "view.glsl"

#include "hooks/vertex"

out MESH_VARYINGS mesh;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 in_tangent;
layout(location = 4) in vec4 in_color;
layout(location = 5) in vec2 in_lightmap_uv;

// Per object: `Instance` in framework/render/gpu_scene.cpp.
layout(location = 6) in vec4 in_row_x;
layout(location = 7) in vec4 in_row_y;
layout(location = 8) in vec4 in_row_z;
layout(location = 9) in vec3 in_translation_rest;
layout(location = 10) in vec4 in_base_color;
layout(location = 11) in vec4 in_finish;
layout(location = 12) in vec3 in_specular;
layout(location = 13) in vec4 in_glow;
layout(location = 14) in vec4 in_relief;

invariant gl_Position; // a pre-pass and the pass after it must find the same depth

void main() {
    mat3 axes = transpose(mat3(in_row_x.xyz, in_row_y.xyz, in_row_z.xyz));
    // The large parts cancel first, so the result is as precise as if the scene lay at the origin.
    vec3 coarse = vec3(in_row_x.w, in_row_y.w, in_row_z.w);
    precise vec3 translation = (coarse - origin) + (in_translation_rest - origin_rest);

    // The cofactors are the inverse transpose times the determinant, and exist for flattened objects too.
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    Vertex vertex = Vertex(axes * in_position + translation, unit(cofactors * in_normal) * handedness, in_uv);
    RUN_VERTEX_HOOKS

    gl_Position = clip_from_world * vec4(vertex.position, 1.0);
    mesh.position = vertex.position;
    mesh.normal = vertex.normal;
    mesh.uv = vertex.uv;
    mesh.tangent = vec4(unit(axes * in_tangent.xyz), in_tangent.w * handedness);
    mesh.color = in_color;
    mesh.lightmap_uv = in_lightmap_uv;
    mesh.spare = vec3(length(axes[1]), 0.0, 0.0); // the object's scale, for billboards
    mesh.base_color = in_base_color;
    mesh.finish = in_finish;
    mesh.specular = in_specular;
    mesh.glow = in_glow;
    mesh.relief = in_relief;
}
