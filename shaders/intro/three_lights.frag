const int light_count = 3;
const float intensity = 2.8;
const float shininess = 60.0;
const float hole_spacing = 0.1;

uniform vec3 light_positions[light_count];
uniform vec3 light_colors[light_count];
uniform vec3 ambient;
uniform vec3 eye;
uniform float albedo;
uniform bool holes;
uniform vec3 fog_color;
uniform float fog_density;

in vec3 world_position;
in vec3 world_normal;
out vec4 out_color;

void main() {
    // The holes are balls on a grid. A discarded fragment leaves neither colour nor depth.
    if (holes && length(fract(world_position / hole_spacing) - 0.5) < 0.45) discard;

    // Interpolation shortens a normal. Through the holes we see the inside, which faces the other way.
    vec3 n = normalize(gl_FrontFacing ? world_normal : -world_normal);
    vec3 e = normalize(eye - world_position);
    vec3 color = ambient;
    for (int i = 0; i < light_count; ++i) {
        vec3 to_light = light_positions[i] - world_position;
        vec3 l = normalize(to_light);
        float highlight = pow(max(dot(n, normalize(l + e)), 0.0), shininess);
        vec3 arriving = intensity * light_colors[i] * max(dot(n, l), 0.0) / (1.0 + dot(to_light, to_light));
        color += albedo * arriving * (1.0 + highlight);
    }

    float fog_depth = fog_density * distance(eye, world_position);
    out_color = vec4(mix(fog_color, color, exp(-fog_depth * fog_depth)), 1.0);
}
