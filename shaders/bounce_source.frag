// The light of the scene's surfaces, and in alpha where there are any.
#include "common/math.glsl"

uniform sampler2D color;
uniform sampler2D depth;
in vec2 uv;
out vec4 out_bounce_source;

const float brightest = 16.0; // a highlight goes to the eye, and not all around

void main() {
    vec3 light = max(textureLod(color, uv, 0.0).rgb, 0.0);
    bool covered = all(greaterThan(textureGather(depth, uv), vec4(0.0)));
    out_bounce_source = covered ? vec4(light * min(brightest / max(largest(light), 1e-9), 1.0), 1.0) : vec4(0.0);
}
