#include "common/relief.glsl"

uniform int normal_mapping_parallax_steps;

// The triangle is the top of the relief. The line of sight goes down in even steps until it is under the heights, and
// the meeting point is interpolated between the last two.
void normal_mapping_parallax(inout Fragment fragment) {
    vec3 to_eye = direction_to_eye(fragment.position);
    float steepness = max(abs(dot(to_eye, fragment.normal)), 0.1); // or a grazing look would run off for ever
    vec2 to_bottom = -(to_eye * uv_gradients(fragment)) * fragment.material.height_scale / steepness;

    float stride = 1.0 / float(normal_mapping_parallax_steps);
    float sunk = 0.0;
    float gap = 1.0 - height_at(fragment, fragment.uv);
    float last_gap = gap;
    for (int i = 0; i < normal_mapping_parallax_steps && gap > 0.0; ++i) {
        sunk += stride;
        last_gap = gap;
        gap = 1.0 - sunk - height_at(fragment, fragment.uv + to_bottom * sunk);
    }
    fragment.uv += to_bottom * (sunk + stride * min(gap, 0.0) / max(last_gap - gap, 1e-6));
}
