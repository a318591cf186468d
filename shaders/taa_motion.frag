#include "taa_motion.glsl"

uniform sampler2D depth;
uniform mat4 past_clip_from_world;
in vec2 uv;

// Left homogeneous, the background is a direction like any point.
void main() {
    write_motion(past_clip_from_world * (world_from_clip * vec4(uv * 2.0 - 1.0, textureLod(depth, uv, 0.0).r, 1.0)));
}
