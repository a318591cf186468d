// The one function that turns a material into a surface. MATERIAL_ macros say which parts this batch has.
#include "material_extras.glsl"

#include "hooks/fragment"
#include "hooks/surface"

uniform sampler2DArray color_maps;
uniform sampler2DArray detail_maps;
uniform sampler2DArray glow_maps;
EXTRA_MAP(finish);    // the second half of the detail, where that is read in another way than the normal
EXTRA_MAP(occlusion); // the same for the glow

vec4 base_color_of(Fragment fragment) {
    vec4 color = fragment.material.base_color * fragment.color;
#ifdef MATERIAL_COLOR_MAP
    color *= read_map(color_maps, fragment.material.layers.x, AS_PACKED(color));
#endif
    return color;
}

Surface surface_of(Fragment fragment) {
    RUN_FRAGMENT_HOOKS
    Material material = fragment.material;
    vec4 color = base_color_of(fragment);
    Surface surface = grey_surface();
    surface.position = fragment.position;
    surface.normal = fragment.from_behind ? -fragment.normal : fragment.normal;
    surface.albedo = color.rgb;
    surface.alpha = color.a;
    surface.metallic = material.metallic;
    surface.roughness = material.roughness;
    surface.specular = material.specular;
#ifndef MATERIAL_PBR
    surface.phong = true;
#endif
#ifdef MATERIAL_EMISSION
    surface.emission = material.emission * base_exposure;
#endif
#ifdef MATERIAL_DETAIL_MAP
    vec4 detail = read_map(detail_maps, material.layers.y, AS_PACKED(detail));
#ifdef MATERIAL_FINISH_MAP
    detail.zw = READ_EXTRA(finish).zw;
#endif
    vec2 tilt = detail.xy * (255.0 / 127.0) - 128.0 / 127.0;
    fragment.mapped_normal = vec3(tilt, sqrt(saturate(1.0 - dot(tilt, tilt))));
    surface.roughness *= detail.z;
    surface.metallic *= detail.w;
    surface.specular *= detail.w;
#endif
#ifdef MATERIAL_GLOW_MAP
    vec4 glow = read_map(glow_maps, material.layers.z, AS_PACKED(glow));
#ifdef MATERIAL_OCCLUSION_MAP
    glow.a = READ_EXTRA(occlusion).a;
#endif
    surface.emission *= glow.rgb;
    surface.occlusion = glow.a;
#endif
#ifdef MATERIAL_UNLIT
    surface.emission = vec3(0.0);
#endif
    read_extras(surface, fragment);
    RUN_SURFACE_HOOKS
#ifdef MATERIAL_UNLIT // it emits the colour that the hooks have left, and reflects nothing
    surface.emission += surface.albedo * unlit_exposure;
    surface.albedo = vec3(0.0);
    surface.specular = vec3(0.0);
#endif
    return surface;
}
