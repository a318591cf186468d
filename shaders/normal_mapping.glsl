#include "common/maps.glsl"
#include "common/relief.glsl"

uniform float normal_mapping_strength;
#ifdef MATERIAL_CLEARCOAT_NORMAL_MAP
EXTRA_MAP(clearcoat_normal);
#endif

vec3 tilted_normal(Fragment fragment, vec3 in_tangent_space) {
    vec3 tilt = tangent_frame(fragment) * (in_tangent_space.xy * normal_mapping_strength);
    vec3 normal = unit(tilt + fragment.normal * max(in_tangent_space.z, 1e-3));
    return fragment.from_behind ? -normal : normal;
}

void normal_mapping(inout Surface surface, Fragment fragment) {
#ifdef MATERIAL_NORMAL_MAP
    surface.normal = tilted_normal(AS_PACKED(detail), fragment.mapped_normal);
#elif defined(MATERIAL_BUMP)
    surface.normal = bumped_normal(fragment, normal_mapping_strength);
#endif
#ifdef MATERIAL_CLEARCOAT_NORMAL_MAP
    vec3 coat = (READ_EXTRA(clearcoat_normal).xyz * 2.0 - 1.0) * vec3(clearcoat_factors.zz, 1.0);
    surface.clearcoat_normal = tilted_normal(as_mapped(fragment, clearcoat_normal_mapping), coat);
#endif
}
