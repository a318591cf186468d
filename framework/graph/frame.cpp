#include <lamina/graph/frame.hpp>
#include <lamina/scene/staging.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>
#include <span>

namespace lamina {
namespace {

View view_of(const Camera& camera, const Bounds& bounds, ivec2 size) {
    const dmat4 view_from_world(transpose(looking_along(camera.target - camera.eye, camera.up)));
    const double aspect = static_cast<double>(size.x) / size.y;
    if (camera.orthographic_height <= 0) {
        // Reversed floating-point depth is as precise with a close near plane as with a distant one.
        const double reach = camera.far_plane > 0 ? std::min(camera.far_plane, bounds.diagonal()) : bounds.diagonal();
        const double near_plane = camera.near_plane > 0 ? camera.near_plane : 1e-4 * reach;
        return {"camera", size, view_from_world, perspective(camera.fov, aspect, near_plane, camera.far_plane)};
    }
    const dvec2 half = dvec2(aspect, 1) * camera.orthographic_height / 2.0;
    const double far_plane =
        camera.far_plane > 0 ? camera.far_plane : camera.near_plane + length(bounds.center()) + bounds.diagonal();
    return {"camera", size, view_from_world, orthographic({{-half, -far_plane}, {half, -camera.near_plane}})};
}

// Moves the picture by `pixels`.
View shifted(const View& view, vec2 pixels) {
    const mat4 shift(place(dvec3(2.f * pixels / vec2(view.size), 0)));
    return {view.name, view.size, view.view_from_world, shift * view.clip_from_view};
}

// The number's digits, mirrored about the point.
float radical_inverse(int number, int base) {
    float result = 0;
    for (float worth = 1; number > 0; number /= base)
        result += static_cast<float>(number % base) * (worth /= static_cast<float>(base));
    return result;
}

// The smallest sphere around a spot's cone, or around all of a point light's reach.
Sphere bounds_of(const Light& light, vec3 position, float reach) {
    if (light.kind != LightKind::spot || light.outer_cone >= pi / 2) return {position, reach};
    const vec3 axis = normalize(light.direction);
    const float cosine = std::cos(light.outer_cone);
    if (light.outer_cone > pi / 4) return {position + axis * reach * cosine, reach * std::sin(light.outer_cone)};
    return {position + axis * reach / (2 * cosine), reach / (2 * cosine)};
}

// The cone's formula is KHR_lights_punctual's.
Lamp lamp_of(const Light& light, vec3 position, vec3 color) {
    Lamp lamp{position, light.range > 0 ? 1 / square(light.range) : 0, color, light.bulb_radius};
    if (light.kind == LightKind::spot) {
        const float scale = 1 / std::max(std::cos(light.inner_cone) - std::cos(light.outer_cone), 0.001f);
        lamp.cone_axis = -normalize(light.direction) * scale;
        lamp.cone_offset = -std::cos(light.outer_cone) * scale;
    }
    return lamp;
}

Features features_of(const Scene& scene) {
    Features features{.emission = scene.lightmap_size > 0};
    for (const Mesh& mesh : scene.meshes)
        features.billboards |= mesh.has_billboards();
    for (const Material& material : scene.materials) {
        features.pbr |= material.shading == Shading::pbr;
        features.phong |= material.shading != Shading::pbr;
        features.emission |= material.shading == Shading::unlit || material.emission != vec3(0);
        features.reflectance |= material.has_own_reflectance();
        features.transmission |= material.transmits();
        features.special |= material.is_special() && material.alpha_mode != AlphaMode::blend && !material.transmits();
        features.gloss |= material.is_glossy();
        features.displacement |= material.is_displaced();
        features.occlusion |= material.occlusion_map.image || scene.lightmap_size > 0;
        features.blending |= material.alpha_mode == AlphaMode::blend;
    }
    for (const Light& light : scene.lights) {
        features.spots |= light.kind == LightKind::spot;
        features.bulbs |= light.bulb_radius > 0;
    }
    return features;
}

} // namespace

// Hammersley's points, moved by half a cell so that their mean is the middle.
vec3 Sample::point() const {
    const vec3 corner(static_cast<float>(index) / static_cast<float>(count), radical_inverse(index, 2),
                      radical_inverse(index, 3));
    return fract(corner + 0.5f / static_cast<float>(count));
}

Frame::Frame(const Scene& of_scene, const std::vector<MeshClusters>& mesh_clusters, const Bounds& scene_bounds,
             const Camera& seen_by, ivec2 size, double seconds, Sample of_still, bool without_background)
    : scene(of_scene), clusters(mesh_clusters),
      origin(seen_by.eye), bounds{scene_bounds.low - origin, scene_bounds.high - origin}, sample(of_still),
      transparent(without_background), panorama(scene.panorama), environment_scale(scene.environment),
      base_exposure(lamina::base_exposure(scene, scene_bounds)), features(features_of(scene)), time_(seconds),
      steady_camera_(view_of(seen_by, bounds, size)) {
    shift_camera(vec2(sample.point()) - 0.5f);
    set_lights(scene.lights);
}

void Frame::shift_camera(vec2 pixels) {
    jitter_ += pixels;
    camera = shifted(steady_camera_, jitter_);
    camera.has_stencil = scene.has_stencil;
}

void Frame::relight(const std::vector<Light>& lights, vec3 environment, std::shared_ptr<const Panorama> new_panorama) {
    panorama = std::move(new_panorama);
    environment_scale = environment;
    const Scene lit{.materials = scene.materials,
                    .lights = lights,
                    .cameras = scene.cameras,
                    .environment = environment,
                    .panorama = panorama};
    base_exposure = lamina::base_exposure(lit, {bounds.low + origin, bounds.high + origin});
    set_lights(lights);
}

mat4 Frame::past_clip_from_world(std::optional<size_t> object) const {
    if (past.frames == 0) return steady_camera_.clip_from_world();
    const bool has_moved = object && *object < past.places.size();
    const dmat4 back = has_moved ? past.places[*object] * inverse(scene.objects[*object].world_from_object) : dmat4(1);
    return dmat4(past.clip_from_world) * place(-past.origin) * back * place(origin);
}

Past Frame::as_past() const {
    Past next{past.frames + 1, origin, steady_camera_.clip_from_world()};
    for (const Object& object : scene.rigs.empty() ? std::span<const Object>() : scene.objects)
        next.places.push_back(object.world_from_object);
    return next;
}

DrawList Frame::all_draws(const View& view) const {
    DrawList draws;
    for (uint32_t index = 0; const MeshClusters::Level& level : levels_in(view)) {
        for (uint32_t part = level.first; part < level.end; ++part)
            draws.push_back({index, part});
        ++index;
    }
    return draws;
}

void Frame::set_lights(const std::vector<Light>& lights) {
    suns.clear();
    lamps.clear();
    lamp_bounds.clear();
    // Lamps without a range end where all of them together would add too little to see.
    const auto unbounded = static_cast<float>(std::ranges::count(lights, 0.f, &Light::range));
    const float invisible = 1 / (65536 * std::max(unbounded, 1.f));
    // In this order, both the lamps with shadows and those that stand still are runs.
    for (const auto& [shadowed, still] : {std::pair(true, false), {true, true}, {false, true}, {false, false}}) {
        if (shadowed && still) still_lamps.x = count_of(lamps);
        for (const Light& light : lights)
            if (light.casts_shadows() == shadowed && light.moves() != still) add(light, invisible);
        if (shadowed) shadowed_lamps = count_of(lamps);
        if (still) still_lamps.y = count_of(lamps);
    }
}

void Frame::add(const Light& light, float invisible) {
    const vec3 color = light.color * (light.intensity * base_exposure);
    if (color == vec3(0)) return;
    if (light.kind == LightKind::directional)
        return suns.push_back({-normalize(light.direction), color, light.casts_shadows()});
    const vec3 position = (light.moves() ? light.position_at(time()) : light.position) - origin;
    const float to_far_side = length(position - vec3(bounds.center())) + scene_size();
    const float reach = light.range > 0 ? light.range : std::sqrt(largest(color) / invisible);
    lamps.push_back(lamp_of(light, position, color));
    lamp_bounds.push_back(bounds_of(light, position, std::min(reach, to_far_side)));
}

} // namespace lamina
