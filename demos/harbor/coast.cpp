// The land: a bay between hills, with its trees and rocks, and islands on the horizon.
#include "kit.hpp"

#include <lamina/base/parallel.hpp>

#include <algorithm>
#include <array>

namespace lamina::demos::harbor {
namespace {

constexpr auto shoreline = std::to_array<dvec2>(
    {{38, 90}, {31, 40}, {26, 0}, {24, -36}, {20, -72}, {8, -106}, {-12, -136}, {-34, -165}, {-44, -205}, {-30, -270}});
constexpr int shore_samples = 64;
constexpr dvec2 shoal(-4.5, -11);

// Catmull-Rom, through all but the first point and the last.
dvec2 on_shoreline(double along) {
    const double place = std::clamp(along, 0.0, 0.99999) * (shoreline.size() - 3);
    const auto [a, b, c, d] = std::tie(shoreline[size_t(place)], shoreline[size_t(place) + 1],
                                       shoreline[size_t(place) + 2], shoreline[size_t(place) + 3]);
    const double t = glm::fract(place);
    return b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
}

std::vector<dvec2> outline_of_the_land() {
    std::vector<dvec2> points{{120, 420}, shoreline.front()};
    for (int i = 0; i <= shore_samples; ++i)
        points.push_back(on_shoreline(static_cast<double>(i) / shore_samples));
    points.insert(points.end(),
                  {shoreline.back(), {-70, -380}, {-150, -470}, {-160, -560}, {100, -760}, {700, -700}, {700, 420}});
    return points;
}

double hills(dvec2 place, double size) {
    return bumps({place.x / size, 0.5, place.y / size});
}

vec3 ground_color(dvec3 point, dvec3 normal) {
    const auto patch = static_cast<float>(hills({point.x, point.z}, 23));
    const vec3 scrub = mix(paint(0x46562c), paint(0x83803f), glm::smoothstep(-0.3f, 0.6f, patch));
    const vec3 land =
        mix(paint(0x8a7a66), scrub,
            static_cast<float>(glm::smoothstep(0.66, 0.8, normal.y) * glm::smoothstep(1.5, 5.0, point.y)));
    return mix(paint(0xd8c9a0), land, static_cast<float>(glm::smoothstep(-0.2, 0.6, point.y)));
}

// Without what lies too deep to be seen.
Mesh ground(dvec2 corner, double width, int cells, const std::function<double(dvec2)>& height) {
    Mesh mesh = shapes::plane(1, cells);
    for (vec3& position : mesh.positions) {
        const dvec2 place = corner + (dvec2(position.x, position.z) * 0.5 + 0.5) * width;
        position = {place.x, height(place), place.y};
    }
    const std::vector<uint32_t> all = std::exchange(mesh.indices, {});
    for (auto first = all.begin(); first != all.end(); first += 3)
        if (std::any_of(first, first + 3, [&](uint32_t index) { return mesh.positions[index].y > -5.5f; }))
            mesh.indices.insert(mesh.indices.end(), first, first + 3);
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        const dvec3 point = mesh.positions[i];
        const double step = width / cells;
        const auto rise = [&](dvec2 by) {
            return height(dvec2(point.x, point.z) + by) - height(dvec2(point.x, point.z) - by);
        };
        mesh.normals[i] = normalize(dvec3(-rise({step, 0}), 2 * step, -rise({0, step})));
        mesh.colors.emplace_back(ground_color(point, mesh.normals[i]), 1);
    }
    return mesh;
}

void add_ground(Site& site) {
    constexpr double tile = 128;
    constexpr ivec2 tiles(6, 7);
    std::vector<Mesh> meshes(area(tiles));
    parallel_for(meshes.size(), [&](size_t i) {
        meshes[i] = ground(dvec2(-256, -640) + dvec2(i % tiles.x, i / tiles.x) * tile, tile, 24, ground_height);
    });
    meshes.push_back(ground(shoal - 16.0, 32, 40, [](dvec2 place) {
        return -0.35 - 0.024 * dot(place - shoal, place - shoal) + 0.3 * hills(place, 2.5);
    }));
    for (const dvec4 island :
         {dvec4(-620, -1150, 330, 95), dvec4(-1150, -900, 190, 42), dvec4(-130, -1300, 420, 170)}) {
        meshes.push_back(ground(dvec2(island) - island.z, 2 * island.z, 36, [&](dvec2 place) {
            return island.w * (1 - distance(place, dvec2(island)) / (0.85 * island.z)) * (1 + 0.5 * hills(place, 110)) +
                   8 * hills(place, 40);
        }));
    }
    for (Mesh& mesh : meshes)
        if (!mesh.indices.empty()) site.scene.add(site.scene.add(std::move(mesh)), site.stock.matte, dmat4(1));
}

// Lighter on top and in its bulges, as leaves are.
Mesh foliage(int subdivisions, double seed, double raggedness) {
    const auto swell = [&](dvec3 direction) {
        return bumps(direction * 2.0 + seed) + 0.6 * bumps(direction * 5.0 + seed);
    };
    Mesh mesh = lump(subdivisions, [&](dvec3 direction) { return 1 + raggedness * swell(direction); });
    for (const vec3 position : mesh.positions)
        mesh.colors.emplace_back(
            dvec3(glm::clamp(0.75 + 0.3 * position.y + 0.45 * swell(normalize(position)), 0.25, 1.3)), 1);
    return mesh;
}

Mesh tree(int kind) {
    Kit kit;
    const vec3 bark = paint(0x4a3a2c);
    if (kind % 3 == 0) { // a cypress
        Mesh flame = foliage(6, kind, 0.14);
        for (vec3& position : flame.positions)
            position *= vec3(1 - 0.42f * position.y, 1, 1 - 0.42f * position.y);
        kit.add(flame, place({0, 5, 0}, {1.15, 5.6, 1.15}), paint(0x2f4626));
    } else if (kind % 3 == 1) { // a stone pine
        kit.rod({0, -1, 0}, {0.5, 7, 0.2}, 0.24, bark, 5);
        kit.add(foliage(8, kind, 0.26), place({0.5, 7.8, 0.2}, {4.4, 1.9, 4.4}), paint(0x42602a));
    } else {
        kit.add(foliage(8, kind, 0.3), place({0, 2.6, 0}, {3.6, 3.2, 3.6}), paint(kind == 2 ? 0x5c7231 : 0x4b6434));
    }
    return kit.mesh;
}

void add_trees(Site& site, const std::vector<dvec3>& houses) {
    std::vector<size_t> kinds;
    for (int kind = 0; kind < 6; ++kind)
        kinds.push_back(site.scene.add(tree(kind)));
    for (int planted = 0; planted < 900;) {
        const vec3 random = site.random.between({-150, 0, -520}, {230, 1, 90});
        const dvec2 spot(random.x, random.z);
        const double inland = distance_inland(spot);
        const auto crowds = [&](dvec3 house) { return distance(dvec2(house.x, house.z), spot) < 7; };
        if (inland < quay_width + 4 || random.y < inland / 170 - 0.5 * hills(spot, 45) ||
            std::ranges::any_of(houses, crowds))
            continue;
        const double size = site.random.between(0.75f, 1.3f) * (1 + length(spot) / 700);
        site.scene.add(kinds[static_cast<size_t>(planted++) % kinds.size()], site.stock.matte,
                       place({spot.x, ground_height(spot), spot.y}, dvec3(size), site.random.between(0, 360)));
    }
}

void add_rocks(Site& site) {
    Kit kit;
    kit.add(lump(12,
                 [](dvec3 way) {
                     return 1.1 + 0.35 * bumps(way * 1.3) - 0.3 * std::abs(bumps(way * 2.6)) -
                            0.1 * std::abs(bumps(way * 7.0));
                 }),
            dmat4(1), paint(0xb09c84));
    const size_t rock = site.scene.add(kit.mesh);
    const auto scatter = [&](dvec2 center, int count, double spread, double size) {
        for (int i = 0; i < count; ++i) {
            const dvec3 offset = dvec3(site.random.between({-1, 0, -1}, {1, 0, 1})) * spread;
            const dvec3 scale = dvec3(site.random.between({0.7f, 0.5f, 0.7f}, {1.3f, 1.1f, 1.3f})) * size *
                                (1.2 - 0.6 * length(offset) / spread);
            site.scene.add(rock, site.stock.matte,
                           place(dvec3(center.x, -0.1 * size, center.y) + offset, scale, site.random.between(0, 360),
                                 {0.2, 1, 0.1}));
        }
    };
    scatter(shoal + dvec2(-1.5, -1), 9, 2.4, 0.75);
    for (int i = 0; i < 16; ++i)
        scatter(mix(dvec2(-12, -135), dvec2(-47, -108), i / 15.0), 4, 3.6, i < 15 ? 2.6 : 4.2);
}

} // namespace

ShorePoint shore_at(double along) {
    const dvec2 point = on_shoreline(along);
    const dvec2 ahead = normalize(on_shoreline(along + 1e-3) - on_shoreline(along - 1e-3));
    return {{point.x, 0, point.y}, {-ahead.y, 0, ahead.x}, glm::degrees(std::atan2(ahead.y, -ahead.x))};
}

double distance_inland(dvec2 place) {
    static const std::vector<dvec2> outline = outline_of_the_land();
    double nearest = INFINITY;
    bool inside = false;
    for (dvec2 from = outline.back(); const dvec2 to : outline) {
        const dvec2 edge = to - from;
        const dvec2 gap = from + edge * std::clamp(dot(place - from, edge) / dot(edge, edge), 0.0, 1.0) - place;
        nearest = std::min(nearest, dot(gap, gap));
        inside ^= (from.y > place.y) != (to.y > place.y) && place.x < from.x + edge.x * (place.y - from.y) / edge.y;
        from = to;
    }
    return std::sqrt(nearest) * (inside ? 1 : -1);
}

double ground_height(dvec2 place) {
    const double inland = distance_inland(place);
    if (inland < 2 * quay_width) return std::clamp(0.35 * inland - 2.4, -8.0, quay_height - 0.3);
    const double climb = inland - 2 * quay_width;
    const double slope = 125 * (1 - std::exp(-climb / 230));
    return quay_height - 0.3 +
           slope * (1 + glm::smoothstep(20.0, 120.0, climb) * (0.45 * hills(place, 130) + 0.12 * hills(place, 37)));
}

void add_coast(Site& site, const std::vector<dvec3>& houses) {
    add_ground(site);
    add_trees(site, houses);
    add_rocks(site);
}

} // namespace lamina::demos::harbor
