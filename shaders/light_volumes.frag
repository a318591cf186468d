#include "common/gbuffer.glsl"
#include "common/lighting.glsl"

flat in int lamp;
out vec4 out_lamp_light;

void main() {
    Surface surface = gbuffer_surface(ivec2(gl_FragCoord.xy));
    Reflector reflector = reflector_of(surface, direction_to_eye(surface.position));
    out_lamp_light = vec4(reflected_after_hooks(reflector, arrival_from(lamp, surface.position), surface), 1.0);
}
