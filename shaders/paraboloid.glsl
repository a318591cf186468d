// Layer 0 has the directions that point up, and layer 1 those that point down. Each goes a little past the horizon, so
// that the filter finds its neighbours there.
const float paraboloid_rim = 1.08;

vec3 on_paraboloid(vec3 direction) {
    return vec3(direction.xz / (1.0 + abs(direction.y)) * (0.5 / paraboloid_rim) + 0.5, direction.y < 0.0);
}

vec3 from_paraboloid(vec2 uv, float layer) {
    vec2 p = (uv * 2.0 - 1.0) * paraboloid_rim;
    return vec3(2.0 * p.x, (1.0 - dot(p, p)) * (1.0 - 2.0 * layer), 2.0 * p.y) / (1.0 + dot(p, p));
}
