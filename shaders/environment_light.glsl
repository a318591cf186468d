uniform samplerCube environment_diffuse;

// The specular light is that of the roughest lobe, n.l / (n.l + n.v), which lies between a cosine and, at a grazing
// angle, a plain hemisphere. `reflection` sharpens it.
void environment_light(inout Ambient ambient, Surface surface) {
    vec4 around = textureLod(environment_diffuse, surface.normal, 0.0);
    float n_dot_v = abs(dot(surface.normal, direction_to_eye(surface.position)));
    ambient.diffuse = around.rgb * panorama_scale;
    ambient.specular = ambient.diffuse * mix(1.0, around.a, 0.24 / (0.26 + n_dot_v) + 0.03);
}
