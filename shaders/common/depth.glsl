// Decodes the resource `depth`: `raw` is reversed, and 0 where there is nothing.
#include "math.glsl"
#include "view.glsl"

// How far in front of the eye. Where there is nothing, that is the far plane or a huge number.
float view_depth(float raw) {
    vec2 zw = view_from_clip[2].zw * max(raw, 1e-15) + view_from_clip[3].zw;
    return -zw.x / zw.y;
}

vec3 view_position(vec2 uv, float raw) {
    float z = -view_depth(raw);
    float w = clip_from_view[2].w * z + clip_from_view[3].w;
    return vec3((uv * 2.0 - 1.0) * vec2(view_from_clip[0].x, view_from_clip[1].y) * w, z);
}

vec3 world_position(vec2 uv, float raw) {
    vec4 position = world_from_clip * vec4(uv * 2.0 - 1.0, max(raw, 1e-15), 1.0);
    return position.xyz / position.w;
}

// The step in view space to the next pixel along `axis`, taken on the side where the surface goes on.
vec3 surface_step(sampler2D depth, ivec2 pixel, float raw, ivec2 axis) {
    vec2 uv = (vec2(pixel) + 0.5) / view_size;
    vec2 texel = vec2(axis) / view_size;
    float ahead = textureLod(depth, uv + texel, 0.0).r;
    float behind = textureLod(depth, uv - texel, 0.0).r;
    bool forwards = all(lessThan(uv + texel, vec2(1.0))) &&
                    (abs(ahead - raw) < abs(behind - raw) || any(lessThan(uv - texel, vec2(0.0))));
    float side = forwards ? 1.0 : -1.0;
    return side * (view_position(uv + side * texel, forwards ? ahead : behind) - view_position(uv, raw));
}

// The normal in view space at a pixel whose depth is `raw`.
vec3 view_normal(sampler2D depth, ivec2 pixel, float raw) {
    return unit(cross(unit(surface_step(depth, pixel, raw, ivec2(1, 0))),
                      unit(surface_step(depth, pixel, raw, ivec2(0, 1)))));
}

// The same for a shader pass, which has `uniform sampler2D depth;` and `uv`.
float depth_at(sampler2D depth, vec2 uv) {
    return view_depth(textureLod(depth, uv, 0.0).r);
}

vec3 position_at(sampler2D depth, vec2 uv) {
    return world_position(uv, textureLod(depth, uv, 0.0).r);
}

// Of the triangle, in world space. The resource `normal` has the smooth and mapped one, where there is a G-buffer.
vec3 normal_at(sampler2D depth, vec2 uv) {
    return view_normal(depth, ivec2(uv * view_size), textureLod(depth, uv, 0.0).r) * mat3(view_from_world);
}
