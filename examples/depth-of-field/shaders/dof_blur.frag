#include "dof.glsl"

in vec2 uv;
out vec4 out_blurred; // alpha is the radius of the blur that reaches here

const int taps = 48;
const float golden_angle = 2.39996;

// Each tap on a spiral counts if its own circle reaches this pixel. What lies behind cannot spread over what is sharp.
void main() {
    float own = confusion(uv);
    vec4 sum = vec4(texture(color, uv).rgb, abs(own));
    float count = 1.0;
    for (int tap = 1; tap <= taps; ++tap) {
        float radius = aperture * sqrt(float(tap) / float(taps));
        float angle = golden_angle * float(tap);
        vec2 at = uv + radius * vec2(cos(angle) * view_size.y / view_size.x, sin(angle));
        float theirs = confusion(at);
        float reach = theirs > own ? min(abs(theirs), abs(own)) : abs(theirs);
        float weight = saturate((reach - radius) * target_size.y + 0.5);
        sum += weight * vec4(texture(color, at).rgb, reach);
        count += weight;
    }
    out_blurred = sum / count;
}
