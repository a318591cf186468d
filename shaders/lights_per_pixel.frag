#include "common/depth.glsl"
#include "common/lamps.glsl"
#include "common/light_lists.glsl"

uniform sampler2D depth;
in vec2 uv;
out float out_light_count;

#ifdef HAS_LAMPS
float counted(int lamp, vec3 position) {
#ifdef COUNT_REACHING
    return float(largest(arrival_from(lamp, position).illuminance) > 0.0);
#else
    return float(lamp < lamp_count); // the one after the last only pads a list
#endif
}
#endif

void main() {
    out_light_count = 0.0;
#ifdef HAS_LAMPS
    float raw = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r;
    if (raw == 0.0) return;
    vec3 position = world_position(uv, raw);
    for (int lamp = 0; lamp < SHADOWED_LAMPS; ++lamp)
        out_light_count += counted(lamp, position);
    ivec2 pairs = pairs_at(ivec2(gl_FragCoord.xy), position);
    for (int pair = pairs.x; pair < pairs.y; ++pair)
        out_light_count += counted(lamp_pair(pair).x, position) + counted(lamp_pair(pair).y, position);
#endif
}
