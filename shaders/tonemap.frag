#include "common/develop.glsl"

in vec2 uv;
out vec4 out_color;

// Khronos PBR Neutral: colours below 0.76 stay as they are, less the 4% that every dielectric reflects.
vec3 neutral(vec3 c) {
    const float knee = 0.76;
    const float desaturation = 0.15;
    float darkest = min(c.r, min(c.g, c.b));
    c -= darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04;
    float peak = max(largest(c), knee);
    float new_peak = 1.0 - square(1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(new_peak), c * (new_peak / peak), 1.0 / (desaturation * (peak - new_peak) + 1.0));
}

// Stephen Hill's fit of the ACES reference and output transforms. The 1 / 0.6 keeps middle grey near where it was.
vec3 aces(vec3 c) {
    const mat3 fit_from_srgb = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 srgb_from_fit =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    c = fit_from_srgb * (c / 0.6);
    return srgb_from_fit * ((c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.4329510) + 0.238081));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve.
vec3 agx(vec3 c) {
    const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const vec2 stops = vec2(-12.47393, 4.026069);
    vec3 x = saturate((log2(max(inset * c, 1e-10)) - stops.x) / (stops.y - stops.x));
    vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(inverse(inset) * curve, 1e-10), vec3(2.2));
}

void main() {
    vec4 exposed = exposed_color(uv);
    vec3 c = exposed.rgb;
#if defined(OPERATOR_NEUTRAL)
    c = neutral(c);
#elif defined(OPERATOR_ACES)
    c = aces(c);
#elif defined(OPERATOR_AGX)
    c = agx(c);
#endif
    out_color = for_display(vec4(c, exposed.a));
}
