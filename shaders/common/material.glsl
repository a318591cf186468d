// The one function that turns a material into a surface. MATERIAL_ macros say which parts this batch has.
#include "math.glsl"
#include "surface.glsl"
#include "view.glsl"

#include "hooks/fragment"
#include "hooks/surface"

// Packed as in framework/render/material_textures.hpp.
uniform sampler2DArray color_maps;
uniform sampler2DArray detail_maps;
uniform sampler2DArray glow_maps;

vec4 read_map(sampler2DArray maps, float layer, Fragment fragment) {
#if defined(GRADIENTS_ARE_THE_SCREENS) && !defined(MATERIAL_PARALLAX) // the same result, sooner
    return texture(maps, vec3(fragment.uv, layer));
#else
    return textureGrad(maps, vec3(fragment.uv, layer), fragment.uv_dx, fragment.uv_dy);
#endif
}

vec4 base_color_of(Fragment fragment) {
    vec4 color = fragment.material.base_color * fragment.color;
#ifdef MATERIAL_COLOR_MAP
    color *= read_map(color_maps, fragment.material.layers.x, fragment);
#endif
    return color;
}

Surface surface_of(Fragment fragment) {
    RUN_FRAGMENT_HOOKS
    Material material = fragment.material;
    vec4 color = base_color_of(fragment);
    Surface surface = Surface(fragment.position, fragment.normal, color.rgb, color.a, true, material.metallic,
                              material.roughness, material.specular, vec3(0.0), 1.0, false);
#ifdef MATERIAL_PBR
    surface.phong = false;
#endif
#ifdef MATERIAL_EMISSION
    surface.emission = material.emission * base_exposure;
#endif
#ifdef MATERIAL_DETAIL_MAP
    vec4 detail = read_map(detail_maps, material.layers.y, fragment);
    vec2 tilt = detail.xy * (255.0 / 127.0) - 128.0 / 127.0;
    fragment.mapped_normal = vec3(tilt, sqrt(saturate(1.0 - dot(tilt, tilt))));
    surface.roughness *= detail.z;
    surface.metallic *= detail.w;
    surface.specular *= detail.w;
#endif
#ifdef MATERIAL_GLOW_MAP
    vec4 glow = read_map(glow_maps, material.layers.z, fragment);
    surface.emission *= glow.rgb;
    surface.occlusion = glow.a;
#endif
#ifdef MATERIAL_UNLIT
    surface.emission = color.rgb * max(base_exposure, 0.25); // stays visible among lights of 100,000 lux
    surface.albedo = vec3(0.0);
    surface.specular = vec3(0.0);
#endif
    if (fragment.from_behind) surface.normal = -surface.normal;
    RUN_SURFACE_HOOKS
    return surface;
}
