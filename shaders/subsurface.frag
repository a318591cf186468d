#include "common/view.glsl"

uniform sampler2D skin;
uniform vec2 reach; // one of the two is 0
uniform float strength;
uniform vec3 falloff;
out vec4 out_color;

const int taps = 6;        // each way, closer together near the middle
const float widest = 3.0;  // in reaches

// The share of an exponential profile that lies beyond `distance` on one side.
vec3 beyond(float distance) {
    return 0.5 * exp(-distance / max(falloff, 1e-4));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 here = texelFetch(skin, pixel, 0);
    vec2 pixels = reach * 0.5 * view_size.y * clip_from_view[1][1] / (eye.w == 0.0 ? 1.0 : here.a);
    vec3 sum = here.rgb;
    for (int tap = -taps; tap <= taps; ++tap) {
        vec3 places = (abs(float(tap)) + vec3(-0.5, 0.0, 0.5)) / float(taps);
        places = widest * places * places;
        vec4 there = texelFetch(skin, clamp(pixel + ivec2(round(sign(float(tap)) * places.y * pixels)), ivec2(0), ivec2(view_size) - 1), 0);
        bool connected = there.a > 0.0 && abs(there.a - here.a) < 2.0 * widest * (reach.x + reach.y);
        if (connected) sum += strength * (beyond(places.x) - beyond(places.z)) * (there.rgb - here.rgb);
    }
#ifdef LAST
    out_color = vec4(sum, 1.0);
#else
    out_color = vec4(sum, here.a);
#endif
}
