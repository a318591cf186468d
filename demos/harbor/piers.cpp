// The quay and two wooden piers, with their lamps and what lies about on them.
#include "kit.hpp"

#include <lamina/scene/staging.hpp>

namespace lamina::demos::harbor {
namespace {

const vec3 iron = paint(0x23282a);
const vec3 lamp_light{1, 0.68f, 0.36f};

// Returns where its light is.
dvec3 add_lamp_post(Site& site, size_t mesh, dvec3 foot) {
    site.scene.add(mesh, site.stock.matte, place(foot));
    const dvec3 light = foot + dvec3(0, 3.55, 0);
    site.add_lamp(light, lamp_light, 1.6f, 10, 0.11f);
    return light;
}

Mesh lamp_post() {
    Kit kit;
    kit.add(shapes::lathe({{0.16f, 0}, {0.14f, 0.5f}, {0.06f, 0.7f}, {0.04f, 3.2f}, {0.14f, 3.33f}, {0, 3.33f}}, 8),
            dmat4(1), iron);
    kit.add(shapes::lathe({{0, 3.78f}, {0.28f, 3.78f}, {0.28f, 3.78f}, {0.05f, 3.98f}, {0, 4.15f}}, 8), dmat4(1), iron);
    for (const dvec2 corner : {dvec2(1, 0), dvec2(0, 1), dvec2(-1, 0), dvec2(0, -1)})
        kit.rod({0.12 * corner.x, 3.33, 0.12 * corner.y}, {0.22 * corner.x, 3.8, 0.22 * corner.y}, 0.012, iron, 3);
    return kit.mesh;
}

// Coloured bulbs on a sagging wire.
void add_garland(Site& site, dvec3 from, dvec3 to) {
    const int bulbs = static_cast<int>(distance(from, to) / 0.85);
    for (int bulb = 1; bulb < bulbs; ++bulb) {
        const double share = static_cast<double>(bulb) / bulbs;
        const vec3 color = bulb % 2 == 0 ? lamp_light : rainbow(site.random.between(0, 1), 0.8f);
        site.add_lamp(mix(from, to, share) - dvec3(0, 0.2 + 2.6 * share * (1 - share), 0), color, 0.08f, 3.2f, 0.045f);
    }
}

void add_quay(Site& site, size_t post) {
    constexpr int pieces = 70;
    Kit wall{2.4};
    std::optional<dvec3> last_light;
    for (int piece = 0; piece < pieces; ++piece) {
        const ShorePoint near = shore_at(static_cast<double>(piece) / pieces);
        const ShorePoint far = shore_at(static_cast<double>(piece + 1) / pieces);
        const dvec3 top(0, quay_height, 0);
        const dvec3 foot(0, -3, 0);
        wall.polygon({far.position + foot, near.position + foot, near.position + top, far.position + top},
                     paint(0xa89a84));
        wall.polygon({far.position + top, near.position + top, near.position + near.inland * 2.0 * quay_width + top,
                      far.position + far.inland * 2.0 * quay_width + top},
                     paint(0xbdb09a));
        if (piece % 3 != 0) continue;
        const dvec3 light = add_lamp_post(site, post, near.position + near.inland + top);
        if (last_light && piece < 56) add_garland(site, *last_light, light);
        last_light = light;
    }
    site.add(wall, site.stock.stone);
}

// It runs from `tip`, the middle of its outer end, along +x to the quay.
void add_pier(Site& site, dvec3 tip, double length, double half_width) {
    constexpr int boards = 16; // to a span
    constexpr double span = 2.6;
    for (int bay = 0; bay * span < length; ++bay) {
        Kit timber{1.6};
        const dvec3 start = tip + dvec3(bay * span, 0, 0);
        for (int board = 0; board < boards; ++board) {
            const vec3 wood =
                mix(paint(0xc8a478), paint(0xb0a694), site.random.between(0, 1)) * site.random.between(0.75f, 1.1f);
            const dvec3 center = start + dvec3((board + 0.5) * span / boards, site.random.between(-0.034f, -0.026f),
                                               site.random.between(-0.03f, 0.03f));
            timber.box(center, {half_width, 0.03, 0.074}, wood, 90);
        }
        for (const double side : {-1.0, 1.0}) {
            const dvec3 pile = start + dvec3(0.1, 0, side * (half_width + 0.05));
            timber.box(start + dvec3(span / 2, -0.17, side * (half_width - 0.2)), {span / 2, 0.11, 0.07},
                       paint(0x5a4836));
            timber.rod(pile - dvec3(0, 5, 0), pile + dvec3(0, 0.42, 0), 0.13, paint(0x9a8266), 12);
        }
        site.add(timber, site.stock.boards);
    }
}

// Beside the angler: a polished ball on a pile, a brass bollard, a crate with a bottle, and fishermen's glass floats.
void add_still_life(Site& site, dvec3 corner) {
    Kit steel;
    const dvec3 ball = corner + dvec3(2.7, 0.42 + 0.25, -0.05);
    steel.add(lump(14, [](dvec3) { return 0.24; }), place(ball), {0.95f, 0.93f, 0.9f});
    steel.add(shapes::lathe({{0.15f, 0}, {0.14f, 0.02f}, {0.05f, 0.04f}}, 24), place(ball - dvec3(0, 0.25, 0)),
              {0.95f, 0.7f, 0.32f});
    const std::vector<vec2> bollard{{0.17f, 0},     {0.17f, 0.025f}, {0.11f, 0.05f}, {0.085f, 0.12f}, {0.085f, 0.22f},
                                    {0.12f, 0.27f}, {0.15f, 0.3f},   {0.14f, 0.34f}, {0.08f, 0.37f},  {0, 0.38f}};
    steel.add(shapes::lathe(bollard, 32), place(corner + dvec3(1.95, 0, 0.42)), {0.95f, 0.7f, 0.32f});
    site.add(steel, site.stock.metal);
    site.scene.probe = ball;

    Kit rope;
    const auto coil = [&](double t) {
        return dvec3(0, 0.02 + 0.08 * t, 0) + turned({0.2 - 0.07 * t, 0, 0}, 20 * t, {0, 1, 0});
    };
    rope.add(shapes::tube(coil, 0.018, {80, 6}), place(corner + dvec3(1.95, 0, 0.42)), paint(0xb89c6a));
    site.add(rope, site.stock.matte);

    const size_t globe = site.scene.add(lump(10, [](dvec3) { return 1; }));
    for (const auto& [offset, radius, tint] :
         {std::tuple(dvec3(1.5, 0, 1), 0.16, vec3(0.45f, 0.9f, 0.75f)), {{1.83, 0, 1.17}, 0.11, {1, 0.62f, 0.25f}}}) {
        const Material glass{.base_color = vec4(tint, 1), .roughness = 0, .transmission = 1, .thickness = 0.35f};
        site.scene.add(globe, site.scene.add(glass), place(corner + offset + dvec3(0, radius, 0), dvec3(radius)));
    }
}

} // namespace

void add_piers(Site& site) {
    const size_t post = site.scene.add(lamp_post());
    add_quay(site, post);

    constexpr dvec3 near_tip(-0.1, 1.2, -1.6);
    constexpr double near_half = 2;
    add_pier(site, near_tip, 26, near_half);
    const dvec3 corner = near_tip - dvec3(0, 0, near_half);
    add_still_life(site, corner);
    add_angler(site, place(corner + dvec3(0.95, 0, 0.3), dvec3(1), 38));
    add_lamp_post(site, post, corner + dvec3(3.4, 0, 2.6));

    constexpr dvec3 far_tip(-3, 1.1, -38);
    add_pier(site, far_tip, 27, 1.2);
    dvec3 last = add_lamp_post(site, post, far_tip + dvec3(0.5, 0, -0.8));
    for (int lamp = 1; lamp < 4; ++lamp) {
        const dvec3 light = add_lamp_post(site, post, far_tip + dvec3(0.5 + 7.8 * lamp, 0, -0.8));
        add_garland(site, std::exchange(last, light), light);
    }
}

} // namespace lamina::demos::harbor
