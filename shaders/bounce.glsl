uniform sampler2D previous_bounce;
uniform bool has_bounce;

void bounce(inout Ambient ambient, Surface surface) {
    vec4 sum = has_bounce && !surface.baked ? textureLod(previous_bounce, uv_in_view(surface.position), 0.0) : vec4(0.0);
    vec3 around = sum.rgb / max(sum.a, 1e-9);
    ambient.diffuse += around * ambient.blocked.x;
    ambient.specular += around * ambient.blocked.y;
}
