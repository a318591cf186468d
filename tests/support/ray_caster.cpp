#include "support/ray_caster.hpp"

#include <lamina/base/random.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>

namespace lamina::test {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr double exact_pi = std::numbers::pi;

double distance_to(const Solid& solid, dvec3 from, dvec3 direction) {
    const dvec3 start = from - solid.center;
    if (solid.is_sphere) {
        const double along = -dot(start, direction);
        const double chord2 = square(along) - dot(start, start) + square(solid.half.x);
        return chord2 > 0 && along > std::sqrt(chord2) ? along - std::sqrt(chord2) : never;
    }
    const dvec3 a = (-solid.half - start) / direction;
    const dvec3 b = (solid.half - start) / direction;
    const double enter = largest(min(a, b));
    return enter > 0 && enter < -largest(-max(a, b)) ? enter : never;
}

// glTF 2.0, appendix B.
dvec3 gltf_brdf(const Material& material, dvec3 n, dvec3 v, dvec3 l) {
    const dvec3 h = normalize(v + l);
    const double a2 = std::pow(material.roughness, 4);
    const double distribution = a2 / (exact_pi * square(square(dot(n, h)) * (a2 - 1) + 1));
    const auto smith = [&](dvec3 w) {
        return 1 / (std::abs(dot(n, w)) + std::sqrt(a2 + (1 - a2) * square(dot(n, w))));
    };
    const double specular = distribution * smith(l) * smith(v);
    const double schlick = std::pow(1 - std::abs(dot(v, h)), 5);
    const dvec3 base(material.base_color);
    const dvec3 metal = specular * (base + (1.0 - base) * schlick);
    const dvec3 dielectric = mix(base / exact_pi, dvec3(specular), 0.04 + 0.96 * schlick);
    return mix(dielectric, metal, material.metallic);
}

// KHR_lights_punctual.
double attenuation(const Light& light, dvec3 offset) {
    const double d = length(offset);
    const double window = light.range > 0 ? std::clamp(1 - std::pow(d / light.range, 4), 0.0, 1.0) : 1;
    if (light.kind == LightKind::point) return window / square(d);
    const double scale = 1 / std::max(0.001, std::cos(double(light.inner_cone)) - std::cos(double(light.outer_cone)));
    const double cosine = dot(normalize(dvec3(light.direction)), -offset / d);
    return window / square(d) * square(std::clamp((cosine - std::cos(double(light.outer_cone))) * scale, 0.0, 1.0));
}

} // namespace

Scene World::scene() const {
    Scene result{.lights = lights, .cameras = {camera}};
    const size_t sphere = result.add(shapes::sphere(128));
    const size_t box = result.add(shapes::box());
    for (const Solid& solid : solids)
        result.add(solid.is_sphere ? sphere : box, result.add(solid.material), place(solid.center, solid.half));
    return result;
}

std::optional<Hit> World::cast(dvec3 from, dvec3 direction) const {
    Hit hit{nullptr, never, {}, {}, -direction};
    for (const Solid& solid : solids) {
        if (const double distance = distance_to(solid, from, direction); distance < hit.distance) {
            hit.solid = &solid;
            hit.distance = distance;
        }
    }
    if (hit.solid == nullptr) return std::nullopt;
    hit.position = from + direction * hit.distance;
    const dvec3 local = (hit.position - hit.solid->center) / hit.solid->half;
    hit.normal = normalize(hit.solid->is_sphere ? local : sign(local) * step(largest(abs(local)), abs(local)));
    return hit;
}

BasicImage<std::optional<Hit>> World::hits(ivec2 size) const {
    const dvec3 ahead = normalize(camera.target - camera.eye);
    const dvec3 right = normalize(cross(ahead, camera.up));
    const dvec3 up = cross(right, ahead);
    BasicImage<std::optional<Hit>> image{size, {}};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const dvec3 aside = (right * (x + 0.5 - size.x / 2.0) - up * (y + 0.5 - size.y / 2.0)) / double(size.y);
            image.pixels.push_back(
                camera.orthographic_height > 0
                    ? cast(camera.eye + aside * camera.orthographic_height, ahead)
                    : cast(camera.eye, normalize(ahead + aside * 2.0 * std::tan(glm::radians(camera.fov) / 2))));
        }
    }
    return image;
}

double World::clearance(const Hit& hit, dvec3 direction) const {
    double nearest = never;
    for (const Solid& solid : solids)
        nearest = std::min(nearest, distance_to(solid, hit.position + hit.normal * 1e-7, direction));
    return nearest;
}

dvec3 World::radiance(const Hit& hit) const {
    const Material& material = hit.solid->material;
    if (material.shading == Shading::unlit) return material.base_color;
    dvec3 sum = material.emission;
    for (const Light& light : lights) {
        const bool is_sun = light.kind == LightKind::directional;
        const dvec3 offset = is_sun ? -dvec3(light.direction) : light.position - hit.position;
        if (!is_sun && light.range > 0 && dot(offset, offset) > square(light.range)) continue;
        const dvec3 l = normalize(offset);
        const double cosine = dot(hit.normal, l);
        if (cosine <= 0 || (light.casts_shadows() && clearance(hit, l) < (is_sun ? never : length(offset)))) continue;
        const dvec3 arriving = dvec3(light.color) * double(light.intensity) * (is_sun ? 1 : attenuation(light, offset));
        if (material.shading == Shading::pbr) {
            sum += arriving * cosine * gltf_brdf(material, hit.normal, hit.to_eye, l);
        } else {
            const double highlight =
                std::pow(std::max(dot(reflect(-l, hit.normal), hit.to_eye), 0.0), material.shininess);
            sum += arriving * (dvec3(material.base_color) / exact_pi * cosine + dvec3(material.specular) * highlight);
        }
    }
    return sum;
}

World yard() {
    World world{.camera = {.eye = {5, 4.5, 9}, .target = {0, 0.2, 0}, .fov = 50}};
    world.solids.push_back(
        {false, {0, -0.25, 0}, {10, 0.25, 10}, {.base_color = {0.6f, 0.6f, 0.6f, 1}, .roughness = 0.8f}});
    Random random(7);
    for (int i = 0; i < 16; ++i) {
        const bool is_sphere = (i + i / 4) % 2 == 0;
        const dvec3 half =
            is_sphere ? vec3(random.between(0.5f, 0.9f)) : random.between(vec3(0.4f), vec3(0.8f, 1.2f, 0.8f));
        const ivec2 cell(i % 4, i / 4);
        world.solids.push_back({is_sphere,
                                {2.4 * cell.x - 3.6, half.y, 2.4 * cell.y - 3.6},
                                half,
                                {.base_color = vec4(random.between(vec3(0.1f), vec3(0.9f)), 1),
                                 .metallic = i % 3 == 0 ? 1.f : 0.f,
                                 .roughness = random.between(0.25f, 0.9f)}});
    }
    return world;
}

} // namespace lamina::test
