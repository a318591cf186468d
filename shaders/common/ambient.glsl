// What a surface sends to the eye of the environment's light. Each lobe takes the environment's mean over it, times its
// own integral (Karis, "Real Shading in Unreal Engine 4", 2013). No layer gets more than those above let through, and
// what scatters again between microfacets or in a crease is given back, so a white surface returns all that it gets.
#include "reflectance.glsl"
#include "view.glsl"

uniform sampler2D ao;

#include "hooks/ambient"

Ambient ambient_at(Surface surface) {
    Ambient ambient = Ambient(environment, environment, vec2(0.0));
    RUN_AMBIENT_HOOKS
    return ambient;
}

// As a lobe of another normal and roughness sees it.
Ambient ambient_at(Surface surface, vec3 normal, float roughness) {
    surface.normal = normal;
    surface.roughness = roughness;
    return ambient_at(surface);
}

float openness_of(Surface surface) {
#if defined(ENVIRONMENT_HAS_SHADOWS) && defined(FRAMES_ARE_AVERAGED)
    return 1.0; // those are what occlusion stands in for
#elif defined(HAS_AO) && !defined(MATERIAL_BLEND) && !defined(MATERIAL_TRANSMISSION) // `ao` is of what is opaque
    return min(surface.occlusion, textureLod(ao, gl_FragCoord.xy / target_size, 0.0).r);
#else
    return surface.occlusion;
#endif
}

// A stretched lobe is a row of round ones, whose normals fan out along the grain.
vec3 along_the_grain(Reflector r) {
    const float count = 8.0;
    float extra = sqrt(max(square(r.alphas.x) - square(r.alphas.y), 0.0));
    float roughness = sqrt(max(r.alphas.y, 0.2 * extra));
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < count; ++i) {
        float share = 2.0 * i / count - 1.0;
        vec3 normal = unit(r.grain[2] + r.grain[0] * (extra * share * inversesqrt(1.0 - share * share)));
        float weight = max(dot(reflect(-r.to_eye, normal), r.grain[2]), 1e-3);
        sum += vec4(ambient_at(r.surface, normal, roughness).specular, 1.0) * weight;
    }
    return sum.rgb / sum.a;
}

vec3 reflected_ambient(Reflector r) {
    Surface surface = r.surface;
    Ambient ambient = ambient_at(surface);
    float openness = openness_of(surface);
    if (r.phong) return surface.albedo * ambient.diffuse * openness;
#ifdef MATERIAL_ANISOTROPY
    ambient.specular = along_the_grain(r);
    surface.roughness = sqrt(0.5 * (r.alphas.x + r.alphas.y));
#endif
    float escaping = ggx_albedo(r.n_dot_v, surface.roughness);
    float fresnel = ggx_schlick_weight(r.n_dot_v, surface.roughness);
    vec3 metal = mix(r.metal, vec3(1.0), fresnel) * after_all_bounces(escaping, r.metal);
    vec3 glint = mix(r.dielectric, vec3(surface.specular_weight), fresnel) * after_all_bounces(escaping, r.dielectric);

    // What occludes a surface is taken to have its colour, but to be less shiny. A lightmap has the bounce already.
    vec3 bouncing = surface.albedo * (surface.baked ? 0.0 : 1.0 - 0.5 * surface.metallic);
    vec3 diffuse = ambient.diffuse * after_all_bounces(openness, bouncing);
    vec3 specular =
        ambient.specular * after_all_bounces(specular_openness(openness, r.n_dot_v, surface.roughness), bouncing);
#ifdef MATERIAL_TRANSMISSION
    vec3 inside = mix(diffuse, surface.behind * surface.transmittance, surface.transmission);
#else
    vec3 inside = diffuse;
#endif
    vec3 dielectric = surface.albedo * inside * (1.0 - largest(glint)) + glint * specular;
    vec3 sum = mix(dielectric, metal * specular, surface.metallic);
#ifdef MATERIAL_SHEEN
    sum = sum * r.under_sheen + surface.sheen_color * sheen_albedo(r.n_dot_v, surface.sheen_roughness) * diffuse;
#endif
#ifdef MATERIAL_CLEARCOAT
    vec3 coat = ambient_at(surface, surface.clearcoat_normal, surface.clearcoat_roughness).specular;
    sum = mix(coat * specular_openness(openness, r.n_dot_v, surface.clearcoat_roughness), sum, r.under_coat);
#endif
    return sum;
}
