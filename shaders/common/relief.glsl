// A material's height map, at a fragment.
#include "math.glsl"
#include "surface.glsl"

uniform sampler2DArray height_maps;

// From 0 to 1.
float height_at(Fragment fragment, vec2 uv) {
    return textureGrad(height_maps, vec3(uv, fragment.material.layers.w), fragment.uv_dx, fragment.uv_dy).r;
}

// The directions along the surface in which u and v grow, each as long as that rate. What the steps to the next pixels
// have along the normal drops out, so it holds on a displaced surface too. After Mikkelsen, "Bump Mapping
// Unparametrized Surfaces on the GPU", 2010.
mat2x3 uv_gradients(Fragment fragment) {
    vec3 across_y = cross(fragment.position_dy, fragment.normal);
    vec3 across_x = cross(fragment.normal, fragment.position_dx);
    float area = dot(fragment.position_dx, across_y);
    return (outerProduct(across_y, fragment.uv_dx) + outerProduct(across_x, fragment.uv_dy)) *
           (abs(area) > 1e-36 ? 1.0 / area : 0.0);
}

// The normal that the surface would have if it were raised by the heights.
vec3 bumped_normal(Fragment fragment, float strength) {
    vec2 step = max(1.0 / vec2(textureSize(height_maps, 0)), 0.5 * min(abs(fragment.uv_dx), abs(fragment.uv_dy)));
    vec2 uv = fragment.uv;
    vec2 rise = vec2(height_at(fragment, uv + vec2(step.x, 0.0)) - height_at(fragment, uv - vec2(step.x, 0.0)),
                     height_at(fragment, uv + vec2(0.0, step.y)) - height_at(fragment, uv - vec2(0.0, step.y)));
    vec3 slope = uv_gradients(fragment) * (rise / (2.0 * step)) * fragment.material.height_scale;
    vec3 normal = unit(fragment.normal - clamp(strength * slope, -1e6, 1e6));
    return fragment.from_behind ? -normal : normal;
}
