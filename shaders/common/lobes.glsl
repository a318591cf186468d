// The lobes that materials are made of, and their integrals over a uniform environment.
#include "math.glsl"

const float least_roughness = 0.045; // below it, the highlight of a point light is narrower than floats resolve

float schlick_weight(float cosine) {
    return square(square(1.0 - cosine)) * (1.0 - cosine);
}

// The terms of GGX that are the same for every light.
struct Ggx {
    float n_dot_v;
    float alpha2;  // roughness^4
    float smith_v; // the eye's half of the visibility term
};

Ggx ggx_of(float roughness, float n_dot_v) {
    float alpha2 = square(square(max(roughness, least_roughness)));
    return Ggx(n_dot_v, alpha2, sqrt(mix(square(n_dot_v), 1.0, alpha2)));
}

float half_length2_of(vec3 to_light, vec3 to_eye) {
    return max(2.0 + 2.0 * dot(to_light, to_eye), 1e-6);
}

// The distribution times Smith's height-correlated visibility. The half vector is (l + v) / sqrt(half_length2), so its
// dot products follow from those at hand.
float ggx_lobe(Ggx g, float n_dot_l, float half_length2) {
    float n_dot_h2_scaled = min(square(n_dot_l + g.n_dot_v), half_length2);
    float spread = half_length2 - n_dot_h2_scaled + n_dot_h2_scaled * g.alpha2; // times half_length2
    float smith = n_dot_l * g.smith_v + abs(g.n_dot_v) * sqrt(mix(square(n_dot_l), 1.0, g.alpha2));
    return g.alpha2 / (2.0 * pi) * square(half_length2) / max(square(spread) * smith, 1e-30);
}

// The same with an alpha each for x and y, as in KHR_materials_anisotropy. z is the normal.
float anisotropic_lobe(vec2 alpha, vec3 to_light, vec3 to_eye) {
    vec3 stretch = vec3(alpha, 1.0);
    vec3 slopes = unit(to_light + to_eye) / stretch;
    float smith = abs(to_light.z) * length(to_eye * stretch) + abs(to_eye.z) * length(to_light * stretch);
    return 1.0 / max(2.0 * pi * alpha.x * alpha.y * square(dot(slopes, slopes)) * smith, 1e-12);
}

// Conty and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017, with their fit of its shadowing.
float sheen_shadowing(float cosine, float alpha) {
    float smoothness = square(1.0 - alpha);
    vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
    vec2 x = vec2(max(min(cosine, 1.0 - cosine), 1e-6), 0.5);
    vec2 curve = fit.x / (1.0 + fit.y * pow(x, fit.zz)) + fit.w * x + mix(-4.32054, -4.85967, smoothness);
    return exp(cosine < 0.5 ? curve.x : 2.0 * curve.y - curve.x);
}

float sheen_lobe(float roughness, float n_dot_l, float n_dot_v, float n_dot_h) {
    float alpha = square(max(roughness, 0.07));
    float distribution = (2.0 + 1.0 / alpha) * pow(max(1.0 - square(n_dot_h), 1e-9), 0.5 / alpha) / (2.0 * pi);
    float shadowing = 1.0 + sheen_shadowing(n_dot_l, alpha) + sheen_shadowing(n_dot_v, alpha);
    return distribution / max(4.0 * shadowing * n_dot_l * n_dot_v, 1e-3);
}

// A ratio of two quadratics in x and y. Each has its coefficients of 1, x, y and of xy, x^2, y^2.
float rational(float x, float y, mat2x3 above, mat2x3 below) {
    vec3 linear = vec3(1.0, x, y);
    vec3 quadratic = vec3(x * y, x * x, y * y);
    return (dot(above[0], linear) + dot(above[1], quadratic)) / (dot(below[0], linear) + dot(below[1], quadratic));
}

// These three are least-squares fits to numerical integrals, with a root-mean-square error under 0.01.

// The share of light that leaves a white GGX surface after one scattering.
float ggx_albedo(float n_dot_v, float roughness) {
    return min(rational(n_dot_v, roughness, mat2x3(0.9635, -0.5546, -0.4834, -1.2006, 0.8841, 0.5508),
                        mat2x3(1.0, -0.6377, -0.5679, -1.2454, 0.9315, 1.0450)), 1.0);
}

// The mean of Schlick's weight over that light.
float ggx_schlick_weight(float n_dot_v, float roughness) {
    return max(rational(n_dot_v, roughness, mat2x3(0.8987, -1.8538, -0.3749, 0.5744, 0.8881, -0.0560),
                        mat2x3(1.0, 0.6682, -1.1950, -10.4900, 16.6552, 13.2452)), 0.0);
}

float sheen_albedo(float n_dot_v, float roughness) {
    return saturate(rational(n_dot_v, roughness, mat2x3(1.8896, -7.8751, 10.8448, -53.9782, 7.9537, 134.5005),
                             mat2x3(1.0, 0.8269, 1.1465, 178.0863, 175.4014, 188.8343)));
}

// The mean direction of a GGX lobe. A rough one leans from the mirror direction towards the normal, sooner at a grazing
// angle. This too is fitted to the integral.
vec3 ggx_direction(vec3 normal, vec3 to_eye, float roughness) {
    float alpha2 = square(square(roughness));
    float lean = alpha2 / mix(0.08 + 0.5 * square(dot(normal, to_eye)), 1.0, alpha2);
    return mix(reflect(-to_eye, normal), normal, lean);
}

// The light that gets out when the share `escaping` does at each try, and the rest meets `albedo` and tries again.
vec3 after_all_bounces(float escaping, vec3 albedo) {
    return escaping / max(1.0 - albedo * (1.0 - escaping), 1e-3);
}

// A narrow lobe near the normal clears what blocks the rest of the hemisphere, and one near the horizon doesn't. After
// Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering", 2014.
float specular_openness(float openness, float n_dot_v, float roughness) {
    float narrow = square(n_dot_v + openness) - 1.0 + openness;
    return openness >= 1.0 ? 1.0 : mix(saturate(narrow), openness, roughness);
}
