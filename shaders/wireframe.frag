#include "common/view.glsl"

uniform sampler2D depth;
uniform vec3 ink;
uniform float opacity;
uniform bool hidden;
out vec4 out_color;

// A line lies up to a pixel beside the centres where depth was found, so the farthest neighbour decides.
void main() {
    vec2 uv = gl_FragCoord.xy / target_size;
    vec4 around = min(textureGather(depth, uv - 0.5 / target_size), textureGather(depth, uv + 0.5 / target_size));
    if (!hidden && gl_FragCoord.z < 0.9999 * min(min(around.x, around.y), min(around.z, around.w))) discard;
    out_color = vec4(ink, opacity);
}
