// The one function that turns a surface and a light into radiance. ambient.glsl does so for the environment.
//
// PBR is the metal-roughness model of glTF 2.0, appendix B, with the layers of its KHR_materials_ extensions: from the
// top clearcoat, sheen, and the base. Phong is kd / pi (n.l) + ks (r.e)^p.
#include "lobes.glsl"
#include "surface.glsl"
#ifdef MATERIAL_IRIDESCENCE
#include "thin_film.glsl"
#endif

// The terms that are the same for every light, worked out once.
struct Reflector {
    Surface surface;
    bool phong;
    vec3 to_eye;
    vec3 mirror;     // to_eye reflected about the normal
    float n_dot_v;   // from 0 to 1
    vec3 dielectric; // what that and the metal reflect head-on
    vec3 metal;
    vec3 diffuse;    // over pi
    vec3 specular;   // head-on, or Phong's ks
    Ggx ggx;
    float shininess;

    // Each of these is set only for a material that has the extension.
    mat3 grain;        // the rougher direction, the smoother one and the normal
    vec2 alphas;       // the widths of the lobe along the first two
    float under_sheen; // the shares of light that pass those layers
    float under_coat;
};

// A constant in scenes with one model, so that the other's code is compiled away.
bool is_phong(Surface surface) {
#if defined(SCENE_HAS_PHONG) && defined(SCENE_HAS_PBR)
    return surface.phong;
#elif defined(SCENE_HAS_PHONG)
    return true;
#else
    return false;
#endif
}

// Where the direction says nothing, any will do.
mat3 grain_of(Surface surface) {
    vec3 across = unit(cross(surface.normal, surface.anisotropy_direction));
    return dot(across, across) > 0.5 ? mat3(cross(across, surface.normal), across, surface.normal)
                                     : basis_around(surface.normal);
}

Reflector reflector_of(Surface surface, vec3 to_eye) {
    Reflector r;
    r.surface = surface;
    r.phong = is_phong(surface);
    r.to_eye = to_eye;
    r.mirror = reflect(-to_eye, surface.normal);
    r.ggx = ggx_of(surface.roughness, dot(surface.normal, to_eye));
    r.n_dot_v = min(abs(r.ggx.n_dot_v), 1.0);
    r.dielectric = surface.reflectance;
    r.metal = surface.albedo;
#ifdef MATERIAL_IRIDESCENCE
    vec2 film = vec2(surface.iridescence_ior, surface.iridescence_thickness);
    r.dielectric = mix(r.dielectric, under_film(r.dielectric, film.x, film.y, r.n_dot_v), surface.iridescence);
    r.metal = mix(r.metal, under_film(r.metal, film.x, film.y, r.n_dot_v), surface.iridescence);
#endif
    r.dielectric *= surface.specular_weight;
    r.diffuse = surface.albedo / pi * (r.phong ? 1.0 : (1.0 - surface.metallic) * (1.0 - largest(r.dielectric)));
    r.specular = r.phong ? surface.specular : mix(r.dielectric, r.metal, surface.metallic);
    r.shininess = shininess_of(surface);
#ifdef MATERIAL_ANISOTROPY
    r.grain = grain_of(surface);
    r.alphas = mix(vec2(sqrt(r.ggx.alpha2)), vec2(1.0), vec2(square(surface.anisotropy), 0.0));
#endif
#ifdef MATERIAL_SHEEN
    r.under_sheen = 1.0 - largest(surface.sheen_color) * sheen_albedo(r.n_dot_v, surface.sheen_roughness);
#endif
#ifdef MATERIAL_CLEARCOAT
    float coat_cosine = min(abs(dot(surface.clearcoat_normal, to_eye)), 1.0);
    float coat_fresnel = mix(0.04, 1.0, ggx_schlick_weight(coat_cosine, surface.clearcoat_roughness));
    r.under_coat = 1.0 - surface.clearcoat * coat_fresnel * ggx_albedo(coat_cosine, surface.clearcoat_roughness);
#endif
    return r;
}

vec3 reflect_phong(Reflector r, Arrival light) {
    float n_dot_l = max(dot(r.surface.normal, light.direction), 0.0);
#ifdef BLINN
    float alignment = dot(r.surface.normal, unit(light.direction + r.to_eye));
#else
    float alignment = dot(r.mirror, light.direction);
#endif
    float highlight = n_dot_l > 0.0 ? pow(max(alignment, 1e-9), r.shininess) : 0.0;
    return r.diffuse * light.diffuse * n_dot_l + r.specular * highlight;
}

// A light behind a wall that transmits makes the highlight that its mirror image would, as in
// KHR_materials_transmission.
vec3 shining_through(Reflector r, vec3 to_light) {
    Surface surface = r.surface;
    float n_dot_l = max(-dot(surface.normal, to_light), 0.0);
    float half_length2 = half_length2_of(reflect(to_light, surface.normal), r.to_eye);
    float lobe = ggx_lobe(ggx_of(transmitted_roughness(surface), r.ggx.n_dot_v), n_dot_l, half_length2);
    float entering = 1.0 - schlick_weight(0.5 * sqrt(half_length2));
    return r.diffuse * surface.transmittance * (pi * surface.transmission * entering * lobe * n_dot_l);
}

vec3 reflect_pbr(Reflector r, Arrival light) {
    Surface surface = r.surface;
    float n_dot_l = max(dot(surface.normal, light.direction), 0.0);
    float half_length2 = half_length2_of(light.direction, r.to_eye);
    float fresnel = schlick_weight(0.5 * sqrt(half_length2));
#ifdef MATERIAL_ANISOTROPY
    float lobe = anisotropic_lobe(r.alphas, light.direction * r.grain, r.to_eye * r.grain);
#else
    float lobe = ggx_lobe(r.ggx, n_dot_l, half_length2);
#endif
    float matt = light.diffuse * (1.0 - surface.transmission);
    vec3 head_on = r.diffuse * matt + r.specular * lobe;
#if defined(MATERIAL_REFLECTANCE) || defined(HAS_GBUFFER_DIELECTRIC)
    float unreflected = (1.0 - surface.specular_weight) * (1.0 - surface.metallic);
    vec3 grazing = mix(vec3(lobe), surface.albedo / pi * matt, unreflected);
#else
    float grazing = lobe;
#endif
    vec3 sum = head_on * (n_dot_l - n_dot_l * fresnel) + n_dot_l * fresnel * grazing;
#ifdef MATERIAL_TRANSMISSION
    sum += shining_through(r, light.direction);
#endif
#ifdef MATERIAL_SHEEN
    float n_dot_h = (n_dot_l + r.n_dot_v) * inversesqrt(half_length2);
    sum = sum * r.under_sheen +
          surface.sheen_color * (sheen_lobe(surface.sheen_roughness, n_dot_l, r.n_dot_v, n_dot_h) * n_dot_l);
#endif
#ifdef MATERIAL_CLEARCOAT
    Ggx coat = ggx_of(surface.clearcoat_roughness, dot(surface.clearcoat_normal, r.to_eye));
    float coat_cosine = max(dot(surface.clearcoat_normal, light.direction), 0.0);
    sum = sum * r.under_coat +
          surface.clearcoat * mix(0.04, 1.0, fresnel) * ggx_lobe(coat, coat_cosine, half_length2) * coat_cosine;
#endif
    return sum;
}

vec3 reflected(Reflector r, Arrival light) {
    return light.illuminance * (r.phong ? reflect_phong(r, light) : reflect_pbr(r, light));
}
