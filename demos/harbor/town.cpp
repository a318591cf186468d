// Tall painted houses that climb the hill behind the quay, a bell tower, and the lighthouse.
#include "kit.hpp"

#include <array>

namespace lamina::demos::harbor {
namespace {

constexpr double storey = 3;
constexpr auto wall_colors = std::to_array<uint32_t>(
    {0xe9b44c, 0xd9694a, 0xf0dcb8, 0xe79a7c, 0xc8503c, 0xf2cf78, 0x8fb4c0, 0xe58a3e, 0xeee4d2, 0xd98c8c, 0xa9bb8e});
constexpr auto shutter_colors = std::to_array<uint32_t>({0x2c5a45, 0x2f5670, 0x5a3a28, 0x3b6b58});
const vec3 warm_light{1, 0.6f, 0.28f};

// One material each. The front faces +z, and the ground is at y = 0.
struct Building {
    Kit walls{9};
    Kit roof{4};
    Kit trim;
    Kit panes;
    Kit lit_panes;

    void add_to(Site& site, const dmat4& transform) const {
        site.add(walls, site.stock.plaster, transform);
        site.add(roof, site.stock.tiles, transform);
        site.add(trim, site.stock.matte, transform);
        site.add(panes, site.stock.pane, transform);
        site.add(lit_panes, site.stock.lit_pane, transform);
    }
};

// A rectangle that stands `out` before a wall, whose frame has x along it and z out of it.
void panel(Kit& kit, const dmat4& wall, dvec2 center, dvec2 half, double out, vec3 color) {
    const auto corner = [&](double x, double y) { return dvec3(wall * dvec4(center + half * dvec2(x, y), out, 1)); };
    kit.polygon({corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}, color);
}

void add_hipped_roof(Building& building, dvec3 half, double rise) {
    const dvec3 eaves = half + dvec3(0.45, 0.2, 0.45);
    const dvec2 ridge = max(dvec2(eaves.x - eaves.z, eaves.z - eaves.x), 0.01);
    const auto low = [&](double x, double z) { return eaves * dvec3(x, 1, z); };
    const auto high = [&](double x, double z) { return dvec3(ridge.x * x, eaves.y + rise, ridge.y * z); };
    for (const dvec2 side : {dvec2(0, 1), dvec2(1, 0), dvec2(0, -1), dvec2(-1, 0)}) {
        const dvec2 left = side + dvec2(-side.y, side.x);
        const dvec2 right = side + dvec2(side.y, -side.x);
        building.roof.polygon(
            {low(left.x, left.y), low(right.x, right.y), high(right.x, right.y), high(left.x, left.y)},
            paint(0xc86a42));
    }
    building.trim.box({0, half.y + 0.08, 0}, {eaves.x - 0.08, 0.12, eaves.z - 0.08}, paint(0xd8ccb4));
}

void add_window(Building& house, const dmat4& wall, dvec2 at, vec3 shutters, bool is_near, Random& random) {
    const float state = random.between(0, 1);
    if (is_near) panel(house.trim, wall, at, {0.56, 0.92}, 0.03, paint(0xefe6d4));
    if (state < 0.2f) return panel(house.trim, wall, at, {0.46, 0.8}, 0.07, shutters);
    panel(state < 0.58f ? house.lit_panes : house.panes, wall, at, {0.42, 0.78}, 0.06, vec3(1));
    if (!is_near) return;
    panel(house.trim, wall, at, {0.025, 0.78}, 0.08, paint(0xefe6d4));
    for (const double side : {-0.7, 0.7})
        panel(house.trim, wall, at + dvec2(side, 0), {0.25, 0.8}, 0.1, shutters);
}

void add_shop_front(Building& house, const dmat4& wall, double half_width, Random& random) {
    panel(house.lit_panes, wall, {-0.7, 1.45}, {half_width - 1.6, 0.85}, 0.05, vec3(1));
    panel(house.trim, wall, {half_width - 1.2, 1.15}, {0.55, 1.15}, 0.05, paint(0x4a2e1e));
    const vec3 cloth =
        paint(std::array<uint32_t, 3>{0xb8322a, 0x1f4e79, 0x2e6b4a}[static_cast<size_t>(random.between(0, 3))]);
    constexpr int stripes = 11;
    for (int stripe = 0; stripe < stripes; ++stripe) {
        const dvec2 x = (dvec2(stripe, stripe + 1) * (2.0 / stripes) - 1.0) * (half_width - 0.4);
        const auto at = [&](double across, double y, double out) { return dvec3(wall * dvec4(across, y, out, 1)); };
        const vec3 color = stripe % 2 == 0 ? cloth : paint(0xf0e8d8);
        house.trim.polygon({at(x.x, 2.5, 1.9), at(x.y, 2.5, 1.9), at(x.y, 3.3, 0), at(x.x, 3.3, 0)}, color);
        house.trim.polygon({at(x.x, 2.25, 1.9), at(x.y, 2.25, 1.9), at(x.y, 2.5, 1.9), at(x.x, 2.5, 1.9)}, color);
    }
}

Building house(dvec2 half, int storeys, vec3 color, bool on_the_quay, bool is_near, Random& random) {
    Building house;
    const double height = storeys * storey + 0.7;
    const vec3 shutters = paint(shutter_colors[static_cast<size_t>(random.between(0, shutter_colors.size()))]);
    house.walls.box({0, height / 2 - 3, 0}, {half.x, height / 2 + 3, half.y}, color); // it goes on into the slope
    add_hipped_roof(house, {half.x, height, half.y}, 1.7);
    house.walls.box({half.x * 0.4, height + 1.6, half.y * 0.3}, {0.3, 0.8, 0.3}, color);
    for (const int side : {0, 1, 3}) {
        const dvec2 reach = side == 0 ? half : dvec2(half.y, half.x);
        const dmat4 wall = place({0, 0, 0}, dvec3(1), 90.0 * side) * place({0, 0, reach.y});
        const int columns = static_cast<int>(reach.x / (side == 0 ? 1.1 : 1.9));
        for (int floor = on_the_quay ? 1 : 0; floor < storeys; ++floor)
            for (int column = 0; column < columns; ++column)
                add_window(house, wall, {reach.x * ((2 * column + 1.0) / columns - 1), floor * storey + 1.9}, shutters,
                           is_near, random);
        if (side == 0 && on_the_quay) add_shop_front(house, wall, reach.x, random);
    }
    return house;
}

Building bell_tower() {
    Building tower;
    const vec3 cream = paint(0xf0d9a4);
    tower.walls.box({0, 10, 0}, {2.7, 16, 2.7}, cream);
    tower.walls.box({7.5, 2, -2}, {5, 8, 8}, cream);
    for (const double height : {9.0, 18.0, 26.0})
        tower.trim.box({0, height, 0}, {3, 0.25, 3}, paint(0xf2ead8));
    for (int side = 0; side < 4; ++side) {
        const dmat4 wall = place({0, 0, 0}, dvec3(1), 90.0 * side) * place({0, 0, 2.7});
        for (const double x : {-0.9, 0.9})
            panel(tower.lit_panes, wall, {x, 22.3}, {0.6, 2}, 0.05, vec3(1));
    }
    tower.trim.add(
        shapes::lathe(
            {{2.4f, 0}, {2.4f, 2}, {2.8f, 2.2f}, {2.7f, 3.4f}, {1.9f, 5}, {0.6f, 6.2f}, {0.25f, 7.5f}, {0, 10}}, 12),
        place({0, 26, 0}), paint(0x4f8f7c));
    return tower;
}

void add_lighthouse(Site& site, dvec3 foot) {
    Building tower;
    constexpr int bands = 5;
    for (int band = 0; band < bands; ++band) {
        const auto ring = [](int at) {
            return vec2(2.3f - 0.17f * static_cast<float>(at), 3.2f * static_cast<float>(at));
        };
        tower.trim.add(shapes::lathe({ring(band), ring(band + 1)}, 20), dmat4(1),
                       paint(band % 2 == 0 ? 0xf2eee4 : 0xc0342a));
    }
    tower.trim.add(shapes::lathe({{1.4f, 15.4f}, {2.3f, 16.1f}, {2.3f, 16.4f}, {0, 16.4f}}, 20), dmat4(1),
                   paint(0x2a2c30));
    tower.trim.add(
        shapes::lathe({{0, 18.5f}, {1.6f, 18.5f}, {1.6f, 18.5f}, {0.9f, 19.5f}, {0.12f, 20}, {0, 21.4f}}, 16), dmat4(1),
        paint(0xa02a22));
    for (int post = 0; post < 8; ++post) {
        const dvec3 way = turned({1, 0, 0}, post * std::numbers::pi / 4, {0, 1, 0});
        tower.trim.rod(way * 1.2 + dvec3(0, 16.4, 0), way * 1.2 + dvec3(0, 18.5, 0), 0.07, paint(0x2a2c30), 4);
    }
    tower.add_to(site, place(foot));
    site.add_lamp(foot + dvec3(0, 17.5, 0), {1, 0.85f, 0.6f}, 30, 24, 0.6f);
}

} // namespace

std::vector<dvec3> add_town(Site& site) {
    Random& random = site.random;
    std::vector<dvec3> houses;
    size_t built = 0;
    for (int row = 0; row < 5; ++row) {
        for (double along = 0.02 + 0.01 * row; along < 0.93 - 0.03 * row;) {
            const dvec2 half(random.between(3.3f, 4.8f), random.between(4, 5));
            const double per_metre = 1e-3 / distance(shore_at(along).position, shore_at(along + 1e-3).position);
            along += half.x * per_metre;
            const ShorePoint shore = shore_at(along);
            along += (half.x + (row == 0 ? 0.05 : random.between(0.5f, 4))) * per_metre;
            dvec3 foot = shore.position +
                         shore.inland * (quay_width + half.y + 14.5 * row + random.between(0, row == 0 ? 1.2f : 5));
            if (random.between(0, 1) < 0.13f * static_cast<float>(row)) continue;
            foot.y = row == 0 ? quay_height : ground_height({foot.x, foot.z});
            const int storeys = static_cast<int>(row == 0 ? random.between(3, 5.9f) : random.between(2.4f, 4.7f));
            const dmat4 plot = place(foot, dvec3(1), shore.degrees + (row == 0 ? 0 : random.between(-9, 9)));
            house(half, storeys, paint(wall_colors[built++ % wall_colors.size()]), row == 0,
                  row < 2 && length(foot) < 120, random)
                .add_to(site, plot);
            site.add_lamp(plot * dvec4(0, row == 0 ? 4 : 3.2, half.y + 1.4, 1), warm_light, 0.9f, 9, 0.1f);
            houses.push_back(foot);
        }
    }
    const ShorePoint shore = shore_at(0.66);
    dvec3 foot = shore.position + shore.inland * 46.0;
    foot.y = ground_height({foot.x, foot.z}) + 2;
    bell_tower().add_to(site, place(foot, dvec3(1), shore.degrees));
    site.add_lamp(foot - shore.inland * 8.0 + dvec3(0, 17, 0), warm_light, 14, 22, 0);
    add_lighthouse(site, {-47, 2, -108});
    return houses;
}

} // namespace lamina::demos::harbor
