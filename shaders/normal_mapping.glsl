#include "common/relief.glsl"

// Tangent and bitangent: the directions in which u grows and the image goes up.
mat2x3 tangent_frame(Fragment fragment) {
    vec3 n = fragment.normal;
#ifdef MESH_TANGENTS
    vec3 tangent = unit(fragment.tangent.xyz - n * dot(n, fragment.tangent.xyz));
    return mat2x3(tangent, cross(n, tangent) * sign(fragment.tangent.w));
#else
    // Solves d(position) = T du + B dv from the steps to the next pixels. Only the determinant's sign matters, and
    // it makes mirrored UVs come out right. Degenerate UVs give zero vectors.
    vec3 along_u = fragment.position_dx * fragment.uv_dy.y - fragment.position_dy * fragment.uv_dx.y;
    vec3 along_v = fragment.position_dy * fragment.uv_dx.x - fragment.position_dx * fragment.uv_dy.x;
    float side = sign(fragment.uv_dx.x * fragment.uv_dy.y - fragment.uv_dy.x * fragment.uv_dx.y);
    vec3 tangent = unit(along_u - n * dot(n, along_u));
    vec3 across = cross(n, tangent);
    return mat2x3(tangent * side, across * (dot(across, along_v) < 0.0 ? side : -side));
#endif
}

uniform float normal_mapping_strength;

void normal_mapping(inout Surface surface, Fragment fragment) {
#ifdef MATERIAL_NORMAL_MAP
    vec3 tilt = tangent_frame(fragment) * (fragment.mapped_normal.xy * normal_mapping_strength);
    vec3 normal = unit(tilt + fragment.normal * max(fragment.mapped_normal.z, 1e-3));
    surface.normal = fragment.from_behind ? -normal : normal;
#elif defined(MATERIAL_BUMP)
    surface.normal = bumped_normal(fragment, normal_mapping_strength);
#endif
}
