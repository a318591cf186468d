// For the vertex shader of a `meshes` step: the mesh's attributes, and where its object stands.
#include "math.glsl"
#include "view.glsl"

#ifndef MESH_FROM_IDS // which fetches them
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 in_tangent;
layout(location = 4) in vec4 in_color;
layout(location = 5) in vec2 in_lightmap_uv;
layout(location = 15) in vec2 in_second_uv;

// Per object: `Instance` in framework/render/gpu_scene.hpp.
layout(location = 6) in vec4 in_row_x;
layout(location = 7) in vec4 in_row_y;
layout(location = 8) in vec4 in_row_z;
layout(location = 9) in vec4 in_translation_rest; // w is the width of the mesh's points
layout(location = 10) in vec4 in_base_color;
layout(location = 11) in vec4 in_finish;
layout(location = 12) in vec4 in_specular; // w is the object's number
layout(location = 13) in vec4 in_glow;
layout(location = 14) in vec4 in_relief;
#endif

mat4 world_from_object() {
    mat4 matrix = mat4(transpose(mat3(in_row_x.xyz, in_row_y.xyz, in_row_z.xyz)));
    // The large parts cancel first, so the result is as precise as if the scene lay at the origin.
    vec3 coarse = vec3(in_row_x.w, in_row_y.w, in_row_z.w);
    precise vec3 translation = (coarse - origin) + (in_translation_rest.xyz - origin_rest);
    matrix[3].xyz = translation;
    return matrix;
}

// -1 for a mirrored object.
float object_handedness() {
    return dot(in_row_x.xyz, cross(in_row_y.xyz, in_row_z.xyz)) < 0.0 ? -1.0 : 1.0;
}

// The cofactors are the inverse transpose times the determinant, and exist for flattened objects too.
vec3 world_normal(vec3 normal) {
    mat3 axes = mat3(world_from_object());
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return unit(cofactors * normal) * object_handedness();
}
