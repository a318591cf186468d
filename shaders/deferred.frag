#include "common/gbuffer.glsl"
#include "common/lighting.glsl"

out vec4 out_color;

void main() {
    out_color = vec4(radiance_of(gbuffer_surface(ivec2(gl_FragCoord.xy))), 1.0);
}
