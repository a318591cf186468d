// What glTF's extensions add to a surface. framework/render/material_extras.cpp fills the uniforms.
#include "maps.glsl"

uniform vec4 reflectance_factors; // head-on; the weight
uniform vec4 volume_factors;      // absorption per unit of length; thickness
uniform vec4 clearcoat_factors;   // share, roughness, the scale of its normal map
uniform vec4 sheen_factors;       // colour; roughness
uniform vec4 anisotropy_factors;  // the cosine and sine of its rotation; strength
uniform vec4 iridescence_factors; // share, index of refraction, the least and the most thickness

EXTRA_MAP(specular_weight);
EXTRA_MAP(specular_color);
EXTRA_MAP(glossiness);
EXTRA_MAP(transmission);
EXTRA_MAP(thickness);
EXTRA_MAP(clearcoat);
EXTRA_MAP(clearcoat_roughness);
EXTRA_MAP(sheen_color);
EXTRA_MAP(sheen_roughness);
EXTRA_MAP(anisotropy);
EXTRA_MAP(iridescence);
EXTRA_MAP(iridescence_thickness);

void read_reflectance(inout Surface surface, Fragment fragment) {
    surface.reflectance = reflectance_factors.rgb;
    surface.specular_weight = reflectance_factors.a;
#ifdef MATERIAL_SPECULAR_COLOR_MAP
    surface.reflectance *= READ_EXTRA(specular_color).rgb;
#endif
#ifdef MATERIAL_SPECULAR_WEIGHT_MAP
    surface.specular_weight *= READ_EXTRA(specular_weight).a;
#endif
    surface.reflectance = min(surface.reflectance, 1.0);
}

void read_transmission(inout Surface surface, Fragment fragment) {
    surface.transmission = fragment.material.transmission;
    surface.ior = fragment.material.ior;
#ifdef MATERIAL_TRANSMISSION_MAP
    surface.transmission *= READ_EXTRA(transmission).r;
#endif
#ifdef MATERIAL_VOLUME
    surface.thickness = volume_factors.a * fragment.spare.x; // which is the object's scale
#ifdef MATERIAL_THICKNESS_MAP
    surface.thickness *= READ_EXTRA(thickness).g;
#endif
    surface.transmittance = exp(-min(volume_factors.rgb * surface.thickness, 80.0));
#endif
}

void read_clearcoat(inout Surface surface, Fragment fragment) {
    surface.clearcoat = clearcoat_factors.x;
    surface.clearcoat_roughness = clearcoat_factors.y;
    surface.clearcoat_normal = surface.normal;
#ifdef MATERIAL_CLEARCOAT_MAP
    surface.clearcoat *= READ_EXTRA(clearcoat).r;
#endif
#ifdef MATERIAL_CLEARCOAT_ROUGHNESS_MAP
    surface.clearcoat_roughness *= READ_EXTRA(clearcoat_roughness).g;
#endif
}

void read_sheen(inout Surface surface, Fragment fragment) {
    surface.sheen_color = sheen_factors.rgb;
    surface.sheen_roughness = sheen_factors.a;
#ifdef MATERIAL_SHEEN_COLOR_MAP
    surface.sheen_color *= READ_EXTRA(sheen_color).rgb;
#endif
#ifdef MATERIAL_SHEEN_ROUGHNESS_MAP
    surface.sheen_roughness *= READ_EXTRA(sheen_roughness).a;
#endif
}

void read_anisotropy(inout Surface surface, Fragment fragment) {
    vec2 direction = anisotropy_factors.xy;
    surface.anisotropy = anisotropy_factors.z;
#ifdef MATERIAL_ANISOTROPY_MAP
    vec3 texel = READ_EXTRA(anisotropy).rgb;
    direction = mat2(direction, -direction.y, direction.x) * (texel.xy * 2.0 - 1.0);
    surface.anisotropy *= texel.b;
    fragment = as_mapped(fragment, anisotropy_mapping);
#endif
    surface.anisotropy_direction = tangent_frame(fragment) * direction;
}

void read_iridescence(inout Surface surface, Fragment fragment) {
    surface.iridescence = iridescence_factors.x;
    surface.iridescence_ior = iridescence_factors.y;
    surface.iridescence_thickness = iridescence_factors.w;
#ifdef MATERIAL_IRIDESCENCE_MAP
    surface.iridescence *= READ_EXTRA(iridescence).r;
#endif
#ifdef MATERIAL_IRIDESCENCE_THICKNESS_MAP
    float share = READ_EXTRA(iridescence_thickness).g;
    surface.iridescence_thickness = mix(iridescence_factors.z, iridescence_factors.w, share);
#endif
}

void read_extras(inout Surface surface, Fragment fragment) {
#ifdef MATERIAL_GLOSSINESS_MAP
    surface.roughness = mix(1.0, surface.roughness, READ_EXTRA(glossiness).a);
#endif
#ifdef MATERIAL_REFLECTANCE
    read_reflectance(surface, fragment);
#endif
#ifdef MATERIAL_TRANSMISSION
    read_transmission(surface, fragment);
#endif
#ifdef MATERIAL_CLEARCOAT
    read_clearcoat(surface, fragment);
#endif
#ifdef MATERIAL_SHEEN
    read_sheen(surface, fragment);
#endif
#ifdef MATERIAL_ANISOTROPY
    read_anisotropy(surface, fragment);
#endif
#ifdef MATERIAL_IRIDESCENCE
    read_iridescence(surface, fragment);
#endif
}
