// The colours of a thin film: Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling of
// Varying Iridescence", 2017, in the form that KHR_materials_iridescence gives it.
#include "lobes.glsl"

// What the eye makes of the interference of two waves whose paths differ by `nanometres`, from the paper's Gaussians
// for the Fourier transform of its sensitivity.
vec3 film_fringes(float nanometres, vec3 shift) {
    const vec4 height = vec4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14); // for X, Y, Z, and X's second lobe
    const vec4 middle = vec4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const vec4 variance = vec4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const mat3 rgb_from_xyz = mat3(3.24045, -0.96927, 0.05564, -1.53714, 1.87601, -0.20403, -0.49853, 0.04156, 1.05723);
    float phase = 2.0 * pi * 1e-9 * nanometres;
    vec4 lobes = height * sqrt(2.0 * pi * variance) * cos(middle * phase + shift.xyzx) * exp(-phase * phase * variance);
    return rgb_from_xyz * vec3(lobes.x + lobes.w, lobes.yz) / 1.0685e-7;
}

// The reflectance of a base that reflects `base` head-on in air, under a film.
vec3 film_reflectance(vec3 base, float film_ior, float nanometres, float cosine) {
    film_ior = mix(1.0, film_ior, smoothstep(0.0, 0.03, nanometres));
    float inside = sqrt(1.0 - (1.0 - square(cosine)) / square(film_ior));
    float top = mix(square((film_ior - 1.0) / (film_ior + 1.0)), 1.0, schlick_weight(cosine));
    vec3 root = sqrt(clamp(base, 0.0, 0.9999));
    vec3 base_ior = (1.0 + root) / (1.0 - root);
    vec3 contrast = (base_ior - film_ior) / (base_ior + film_ior);
    vec3 bottom = mix(contrast * contrast, vec3(1.0), schlick_weight(inside));
    vec3 shift = pi + pi * vec3(lessThan(base_ior, vec3(film_ior)));

    vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 returned = square(1.0 - top) * bottom / (1.0 - round_trip);
    vec3 sum = top + returned;
    vec3 amplitude = returned - (1.0 - top);
    for (float order = 1.0; order <= 2.0; ++order) {
        amplitude *= sqrt(round_trip);
        sum += 2.0 * amplitude * film_fringes(order * 2.0 * film_ior * nanometres * inside, order * shift);
    }
    return saturate(sum);
}

// The head-on reflectance with which Schlick's formula gives the film's colour at this angle.
vec3 under_film(vec3 base, float film_ior, float nanometres, float cosine) {
    float weight = min(schlick_weight(cosine), 0.99);
    return saturate((film_reflectance(base, film_ior, nanometres, cosine) - weight) / (1.0 - weight));
}
