// Lays snow on whatever faces up.
uniform float cover = 0.6;                   //@ 0..1 How steep a slope still holds snow
uniform vec3 tint = vec3(0.9, 0.93, 0.97);   //@ color Of the snow

void on_surface(inout Surface surface, Fragment fragment) {
    float snow = smoothstep(0.0, 0.12, surface.normal.y - (1.0 - cover));
    surface.albedo = mix(surface.albedo, tint, snow);
    surface.normal = normalize(mix(surface.normal, fragment.normal, 0.6 * snow)); // it fills the bumps
    surface.roughness = mix(surface.roughness, 0.8, snow);
    surface.metallic *= 1.0 - snow;
}
