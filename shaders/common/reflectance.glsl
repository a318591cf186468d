// The one function that turns a surface and a light into radiance, and its counterpart for the environment.
//
// PBR is the metal-roughness model of glTF 2.0, appendix B: GGX, Smith's height-correlated visibility and
// Schlick's Fresnel term. Phong is kd / pi (n.l) + ks (r.e)^p.
#include "math.glsl"
#include "surface.glsl"

// The terms that are the same for every light, worked out once.
struct Reflector {
    bool phong;
    vec3 normal;
    vec3 to_eye;
    vec3 mirror;     // to_eye reflected about the normal
    float n_dot_v;
    vec3 diffuse;    // over pi
    vec3 specular;   // at normal incidence, or Phong's ks
    float alpha2;    // roughness^4
    float smith_v;   // the eye's half of the visibility term
    float shininess;
};

const float dielectric_f0 = 0.04;
const float least_roughness = 0.045; // below it, the highlight of a point light is narrower than floats resolve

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

Reflector reflector_of(Surface surface, vec3 to_eye) {
    Reflector r;
    r.phong = is_phong(surface);
    r.normal = surface.normal;
    r.to_eye = to_eye;
    r.mirror = reflect(-to_eye, surface.normal);
    r.n_dot_v = dot(surface.normal, to_eye);
    r.diffuse = surface.albedo / pi * (r.phong ? 1.0 : (1.0 - surface.metallic) * (1.0 - dielectric_f0));
    r.specular = r.phong ? surface.specular : mix(vec3(dielectric_f0), surface.albedo, surface.metallic);
    r.alpha2 = square(square(max(surface.roughness, least_roughness)));
    r.smith_v = sqrt(mix(square(r.n_dot_v), 1.0, r.alpha2));
    r.shininess = shininess_of(surface);
    return r;
}

vec3 reflect_phong(Reflector r, vec3 to_light, float n_dot_l) {
#ifdef BLINN
    float alignment = dot(r.normal, unit(to_light + r.to_eye));
#else
    float alignment = dot(r.mirror, to_light);
#endif
    float highlight = n_dot_l > 0.0 ? pow(max(alignment, 1e-9), r.shininess) : 0.0;
    return r.diffuse * n_dot_l + r.specular * highlight;
}

vec3 reflect_pbr(Reflector r, vec3 to_light, float n_dot_l) {
    // The half vector is (l + v) / sqrt(2 + 2 l.v), so its dot products follow from those at hand.
    float half_length2 = max(2.0 + 2.0 * dot(to_light, r.to_eye), 1e-6);
    float v_dot_h = 0.5 * sqrt(half_length2);
    float n_dot_h2_scaled = min(square(n_dot_l + r.n_dot_v), half_length2);
    float ggx = half_length2 - n_dot_h2_scaled + n_dot_h2_scaled * r.alpha2; // times half_length2
    float smith = n_dot_l * r.smith_v + abs(r.n_dot_v) * sqrt(mix(square(n_dot_l), 1.0, r.alpha2));
    float lobe = r.alpha2 / (2.0 * pi) * square(half_length2) / max(square(ggx) * smith, 1e-30);
    float fresnel = square(square(1.0 - v_dot_h)) * (1.0 - v_dot_h);
    return (r.diffuse + r.specular * lobe) * (n_dot_l - n_dot_l * fresnel) + n_dot_l * fresnel * lobe;
}

vec3 reflected(Reflector r, Arrival light) {
    float n_dot_l = max(dot(r.normal, light.direction), 0.0);
    r.diffuse *= light.diffuse;
    return light.illuminance *
           (r.phong ? reflect_phong(r, light.direction, n_dot_l) : reflect_pbr(r, light.direction, n_dot_l));
}

// What the environment's light sends to the eye. The specular lobe's integral is the fit in
// Karis, "Physically Based Shading on Mobile". What single scattering loses is given back as in Turquin, "Practical
// Multiple Scattering Compensation for Microfacet Models", so a white surface returns all of it.
vec3 reflected(Reflector r, Ambient ambient, Surface surface) {
    vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * abs(r.n_dot_v))) * fit.x + fit.y;
    vec2 scale_and_bias = max(vec2(-1.04, 1.04) * grazing + fit.zw, 0.0);
    float lost = 1.0 / (scale_and_bias.x + scale_and_bias.y) - 1.0;
    vec4 f0 = vec4(surface.albedo, dielectric_f0);
    vec4 specular = (f0 * scale_and_bias.x + scale_and_bias.y) * (1.0 + f0 * lost);
    vec3 diffuse = surface.albedo * ambient.diffuse;
    vec3 dielectric = mix(diffuse, ambient.specular, specular.a);
    return r.phong ? diffuse : mix(dielectric, specular.rgb * ambient.specular, surface.metallic);
}
