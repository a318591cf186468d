#include "kit.hpp"

#include "../textures.hpp"

#include <lamina/scene/normals.hpp>
#include <lamina/scene/rig.hpp>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>

namespace lamina::demos::harbor {
namespace {

// Colour alone: a second map would cost every pixel of the town another fetch.
size_t add_tinted(Scene& scene, float roughness, const std::function<vec3(vec2)>& color) {
    Material material{.base_color = vec4(1), .roughness = roughness};
    material.base_color_map = painted(scene, 256, [&](vec2 uv) { return Texel{color(uv)}; }).base_color_map;

    return scene.add(material);
}

vec3 weathered_plaster(vec2 uv) {
    const float streaks = noise({uv.x * 4, uv.y}, 5, 4);
    return vec3(0.62f + 0.3f * noise(uv, 4, 5) + 0.2f * streaks) *
           mix(vec3(1), vec3(0.85f, 0.8f, 0.75f), glm::smoothstep(0.55f, 0.7f, noise(uv + 0.3f, 3, 5)));
}

vec3 roof_tiles(vec2 uv) {
    const vec2 place = uv * vec2(16, 10);
    const float barrel = 0.55f + 0.45f * std::sin(pi * glm::fract(place.x));
    return mix(vec3(1, 0.8f, 0.7f), vec3(0.62f, 0.6f, 0.55f), hash(ivec2(place))) * barrel *
           (0.75f + 0.25f * glm::fract(place.y)) * (0.7f + 0.6f * noise(uv, 4));
}

vec3 driftwood(vec2 uv) {
    return vec3(0.35f + 0.5f * noise({uv.x, uv.y * 24}, 3, 4) + 0.3f * noise({uv.x, uv.y * 8}, 16, 2));
}

} // namespace

vec3 paint(uint32_t srgb) {
    return convertSRGBToLinear(vec3(srgb >> 16, (srgb >> 8) & 255, srgb & 255) / 255.f);
}

void Kit::add(const Mesh& shape, const dmat4& transform, vec3 color) {
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    const dmat3 for_normals = transpose(inverse(dmat3(transform)));
    for (size_t i = 0; i < shape.positions.size(); ++i) {
        mesh.positions.emplace_back(transform * dvec4(shape.positions[i], 1));
        mesh.normals.emplace_back(normalize(for_normals * dvec3(shape.normals[i])));
        mesh.uvs.push_back(shape.uvs.empty() ? vec2(0) : shape.uvs[i]);
        mesh.colors.push_back(vec4(color, 1) * (shape.colors.empty() ? vec4(1) : shape.colors[i]));
    }
    for (const uint32_t index : shape.indices)
        mesh.indices.push_back(first + index);
}

void Kit::polygon(const std::vector<dvec3>& corners, vec3 color) {
    const dvec3 along = normalize(corners[1] - corners[0]);
    const dvec3 normal = normalize(cross(along, corners.back() - corners[0]));
    Mesh face;
    for (const dvec3 corner : corners) {
        const auto index = static_cast<uint32_t>(face.positions.size());
        if (index >= 2) face.indices.insert(face.indices.end(), {0, index - 1, index});
        face.positions.emplace_back(corner);
        face.normals.emplace_back(normal);
        face.uvs.emplace_back(dvec2(dot(corner, along), dot(corner, cross(along, normal))) / texture_width);
    }
    add(face, dmat4(1), color);
}

void Kit::box(dvec3 center, dvec3 half, vec3 color, double degrees) {
    const dmat4 frame = place(center, half, degrees);
    const auto face = [&](dvec3 normal, dvec3 right) {
        const dvec3 up = cross(normal, right);
        const auto corner = [&](double x, double y) { return dvec3(frame * dvec4(normal + right * x + up * y, 1)); };
        polygon({corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}, color);
    };
    for (const double side : {-1.0, 1.0}) {
        face({side, 0, 0}, {0, 0, -side});
        face({0, side, 0}, {1, 0, 0});
        face({0, 0, side}, {side, 0, 0});
    }
}

void Kit::rod(dvec3 from, dvec3 to, double radius, vec3 color, int sides) {
    const dmat3 axes = looking_along(to - from);
    const dmat4 frame(dvec4(axes[0] * radius, 0), dvec4(to - from, 0), dvec4(axes[1] * radius, 0), dvec4(from, 1));
    const std::vector<vec2> open{{1, 0}, {1, 1}};
    add(shapes::lathe(radius > 0.08 ? std::vector<vec2>{{1, 0}, {1, 1}, {1, 1}, {0, 1}} : open, sides), frame, color);
}

Mesh lump(int subdivisions, const std::function<double(dvec3)>& radius) {
    Mesh mesh = shapes::box(subdivisions);
    mesh.normals.clear();
    mesh.uvs.clear();
    weld(mesh);
    for (vec3& position : mesh.positions)
        position = normalize(dvec3(position)) * radius(normalize(dvec3(position)));
    fill_in_normals(mesh);
    return mesh;
}

double bumps(dvec3 point) {
    const auto plane = [](double u, double v) { return noise(fract(dvec2(u, v) / 16.0), 16, 2); };
    return (plane(point.x, point.y + 3) + plane(point.y + 5, point.z) + plane(point.z + 9, point.x)) * 1.2 - 1.8;
}

Mount add_motion(Scene& scene, double seconds, const std::function<dmat4(double)>& path) {
    const int keys = static_cast<int>(seconds * 8);
    auto moves = std::make_shared<Track>();
    auto turns = std::make_shared<Track>(Track{.is_rotation = true});
    for (int key = 0; key <= keys; ++key) {
        const dmat4 pose = path(static_cast<double>(key) / keys);
        const vec3 position = pose[3];
        const glm::quat turn = quat_cast(mat3(pose));
        moves->times.push_back(static_cast<float>(seconds * key / keys));
        moves->values.insert(moves->values.end(), {position.x, position.y, position.z});
        turns->values.insert(turns->values.end(), {turn.x, turn.y, turn.z, turn.w});
    }
    turns->times = moves->times;
    const std::vector<float>& first = turns->values;
    const Rig rig{.nodes = {{.translation = path(0)[3], .rotation = {first[0], first[1], first[2], first[3]}}},
                  .channels = {{Rig::Property::translation, 0, moves}, {Rig::Property::rotation, 0, turns}},
                  .duration = moves->times.back()};
    scene.rigs.push_back({std::make_shared<Rig>(rig)});
    return {static_cast<uint32_t>(scene.rigs.size() - 1), 0};
}

Stock::Stock(Scene& scene)
    : matte(scene.add({.base_color = vec4(1), .roughness = 0.8f})),
      sheet(scene.add({.base_color = vec4(1), .roughness = 0.7f, .double_sided = true})),
      plaster(add_tinted(scene, 0.9f, weathered_plaster)), tiles(add_tinted(scene, 0.8f, roof_tiles)),
      stone(add_tinted(scene, 0.85f, [](vec2 uv) { return ashlar(uv, vec3(0.9f)).color; })),
      boards(add_tinted(scene, 0.65f, driftwood)),
      metal(scene.add({.base_color = vec4(1), .metallic = 1, .roughness = 0.06f})),
      pane(scene.add({.base_color = {0.02f, 0.025f, 0.03f, 1}, .roughness = 0.1f})),
      lit_pane(scene.add(
          {.base_color = {0.03f, 0.025f, 0.02f, 1}, .roughness = 0.1f, .emission = {0.085f, 0.043f, 0.013f}})) {}

void Site::add(const Kit& kit, size_t material, const dmat4& transform) {
    if (!kit.mesh.indices.empty()) scene.add(scene.add(kit.mesh), material, transform);
}

void Site::add_lamp(dvec3 position, vec3 color, float candela, float range, float bulb_radius) {
    scene.lights.push_back({.color = color,
                            .intensity = candela,
                            .position = position,
                            .range = range,
                            .bulb_radius = bulb_radius,
                            .at_night = true});
}

} // namespace lamina::demos::harbor
