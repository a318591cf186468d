// A square that faces the eye, for each lamp.
#include "common/lamps.glsl"
#include "common/view.glsl"

uniform float brightness;
out vec2 from_center;
flat out vec3 glow;

const float least_pixels = 1.5; // a smaller bulb would twinkle, so it is drawn this large and dimmer

void main() {
    Lamp lamp = lamp_at(gl_InstanceID);
    vec3 center = (view_from_world * vec4(lamp.position, 1.0)).xyz;
    float pixel = 2.0 * abs((clip_from_view * vec4(center, 1.0)).w) * view_from_clip[1].y / view_size.y;
    float radius = lamp.bulb_radius > 0.0 ? max(lamp.bulb_radius, least_pixels * pixel) : 0.0;

    from_center = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    glow = brightness * lamp.color / max(largest(lamp.color), 1e-30) * square(lamp.bulb_radius / max(radius, 1e-15));
    gl_Position = clip_from_view * vec4(center + vec3(from_center * radius, 0.0), 1.0);
}
