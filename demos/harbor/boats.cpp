// Boats that sail, boats that rock at their moorings, and gulls. Each has its bow towards -z.
#include "kit.hpp"

namespace lamina::demos::harbor {
namespace {

const vec3 white = paint(0xf2eee4);
const vec3 varnish = paint(0x9a6234);

struct Hull {
    dvec3 half; // its beam, its freeboard and its length

    // `along` goes from the stern to the bow, and `across` from -1 at the port rail through the keel to 1.
    dvec3 at(double along, double across) const {
        const double beam = half.x * std::pow(std::sin(pi * (0.22 + 0.779 * along)), 0.7);
        const double rail = half.y * (1 + 1.5 * square(along - 0.35));
        const double angle = across * pi / 2;
        const double height = rail - (rail + 0.4 * half.y) * std::pow(std::abs(std::cos(angle)), 0.8);
        return {beam * std::sin(angle), height, half.z * (1 - 2 * along) - 0.35 * height * square(along)};
    }

    void add_to(Kit& kit, vec3 color, double deck) const {
        const auto strake = [&](double from, double to, vec3 tint) {
            kit.add(shapes::surface({12, 3}, [&](dvec2 uv) { return at(uv.x, glm::mix(from, to, uv.y)); }), dmat4(1),
                    tint);
        };
        for (const double side : {-1.0, 1.0}) {
            strake(0, 0.86 * side, color);
            strake(0.86 * side, side, color == white ? paint(0x1f4e79) : white);
            kit.add(shapes::tube([&](double t) { return at(t, side); }, 0.035 * half.x + 0.015, {12, 4}), dmat4(1),
                    varnish);
        }
        kit.polygon({at(0, 1), at(0, 0.7), at(0, 0.3), at(0, -0.3), at(0, -0.7), at(0, -1)}, color);
        kit.add(shapes::surface({12, 1}, [&](dvec2 uv) { return mix(at(uv.x, -deck), at(uv.x, deck), uv.y); }),
                dmat4(1), paint(0xc09a68));
    }
};

Kit rowing_boat(vec3 color) {
    Kit kit;
    const Hull hull{{0.75, 0.42, 2}};
    hull.add_to(kit, color, 0.62);
    for (const double along : {0.15, 0.45, 0.72})
        kit.box(hull.at(along, 0.9) * dvec3(0, 1, 1), {hull.at(along, 0.9).x, 0.02, 0.13}, varnish);
    kit.rod({-0.3, 0.42, 1.4}, {0.1, 0.5, -1.2}, 0.025, varnish);
    return kit;
}

Kit fishing_boat(vec3 color) {
    Kit kit;
    Hull{{1.4, 0.85, 4}}.add_to(kit, color, 0.9);
    kit.box({0, 1.55, 0.9}, {0.8, 0.85, 0.95}, white);
    kit.box({0, 1.95, 0.85}, {0.82, 0.22, 0.8}, paint(0x1c2a36));
    kit.box({0, 2.45, 0.85}, {0.95, 0.05, 1.2}, color);
    kit.rod({0, 0.7, -1.2}, {0, 5.2, -1.2}, 0.06, varnish);
    kit.rod({0, 1.8, -1.2}, {0, 3.6, -3.6}, 0.04, varnish);
    return kit;
}

Kit yacht(vec3 color, std::optional<vec3> sails) {
    Kit kit;
    Hull{{1.3, 0.7, 4.2}}.add_to(kit, color, 0.97);
    kit.box({0, 0.95, 0.2}, {0.65, 0.25, 1.3}, white);
    const dvec3 top(0, 11, -0.9);
    const dvec3 clew(sails ? 1.1 : 0, 1.9, 3.4);
    kit.rod({0, 0.6, -0.9}, top, 0.065, white);
    kit.rod({0, 1.8, -0.9}, clew, sails ? 0.05 : 0.13, sails ? varnish : paint(0x1f4e79));
    if (!sails) return kit;
    const auto sail = [&](dvec3 head, dvec3 tack, dvec3 corner, vec3 cloth) {
        kit.add(shapes::surface({6, 8},
                                [&](dvec2 uv) {
                                    return mix(mix(tack, corner, uv.x), head, 0.995 * uv.y) +
                                           dvec3(0.7 * std::sin(pi * uv.x) * std::sin(pi * (0.2 + 0.8 * uv.y)), 0, 0);
                                }),
                dmat4(1), cloth);
    };
    sail(top, {0, 1.9, -0.9}, clew, *sails);
    sail(top - dvec3(0, 1.2, 0), {0, 1.3, -4.4}, {1, 1.5, -0.7}, white);
    return kit;
}

Kit gull() {
    Kit kit;
    kit.add(lump(2, [](dvec3) { return 1; }), place({0, 0, 0}, {0.07, 0.06, 0.24}), white);
    for (const double side : {-1.0, 1.0}) {
        kit.polygon({{0, 0, 0.08}, {0, 0, -0.1}, {0.3 * side, 0.13, -0.12}, {0.3 * side, 0.13, 0.05}}, white);
        kit.polygon({{0.3 * side, 0.13, 0.05}, {0.3 * side, 0.13, -0.12}, {0.7 * side, 0.02, 0.08}}, paint(0x9098a0));
    }
    return kit;
}

// `waves` is how many there are in one turn of `t`.
dmat4 rocking(double t, double waves, double degrees) {
    const double angle = 2 * pi * t * waves;
    return place({0, 0.03 * std::sin(angle), 0}, dvec3(1), degrees * std::sin(2 * angle + 1), {0, 0, 1}) *
           place({0, 0, 0}, dvec3(1), 0.4 * degrees * std::cos(angle), {1, 0, 0});
}

// Round an ellipse, starting at the angle `start`. A negative radius turns the other way.
dmat4 circling(double t, dvec3 center, dvec2 radii, double start) {
    const double angle = start + 2 * pi * t;
    return place(center + dvec3(radii.x * std::cos(angle), 0, radii.y * std::sin(angle))) *
           dmat4(looking_along({-radii.x * std::sin(angle), 0, radii.y * std::cos(angle)}));
}

void launch(Site& site, const Kit& kit, double seconds, const std::function<dmat4(double)>& path) {
    site.add(kit, site.stock.sheet, path(0));
    site.scene.objects.back().mount = add_motion(site.scene, seconds, path);
}

void moor(Site& site, const Kit& kit, dvec2 at, double degrees) {
    launch(site, kit, site.random.between(5, 8), [=](double t) {
        return place({at.x, 0, at.y}, dvec3(1), degrees) * rocking(t, 1, 2);
    });
}

} // namespace

void add_boats(Site& site) {
    const vec3 red = paint(0xb8322a);
    const vec3 blue = paint(0x2a6f9e);
    const vec3 green = paint(0x2e8070);
    const vec3 yellow = paint(0xe8b030);
    launch(site, yacht(white, paint(0xf4e6cc)), 100, [](double t) {
        return circling(t, {-21, 0, -74}, {20, 16}, 1.2) * place({0, 0, 0}, dvec3(1), -7, {0, 0, 1}) *
               rocking(t, 16, 1.5);
    });
    launch(site, yacht(blue, paint(0xc85a34)), 200, [](double t) {
        return circling(t, {-150, 0, -190}, {-60, 35}, 2.2) * rocking(t, 30, 1.5);
    });
    launch(site, fishing_boat(red), 64, [](double t) {
        return circling(t, {-17, 0, -30}, {-12, 6}, 1.81) * rocking(t, 12, 2);
    });

    moor(site, rowing_boat(blue), {1.5, -11.5}, 62);
    moor(site, rowing_boat(yellow), {8.5, -15}, 100);
    moor(site, fishing_boat(green), {15, -24}, 72);
    moor(site, rowing_boat(red), {4, -34.5}, 85);
    moor(site, yacht(white, {}), {11, -43}, 95);
    const std::vector<Kit> moored{fishing_boat(blue), rowing_boat(white), yacht(red, {}),
                                  rowing_boat(green), yacht(white, {}),   fishing_boat(yellow)};
    for (size_t berth = 0; berth < 12; ++berth) {
        const ShorePoint shore = shore_at(0.34 + 0.033 * static_cast<double>(berth));
        const dvec3 at = shore.position - shore.inland * double(site.random.between(5, 8));
        moor(site, moored[berth % moored.size()], {at.x, at.z}, shore.degrees + site.random.between(-12, 12));
    }
    for (int bird = 0; bird < 7; ++bird) {
        const dvec3 center = site.random.between({-14, 7, -42}, {6, 15, -24});
        const double radius = site.random.between(5, 11);
        launch(site, gull(), 1.6 * radius, [=](double t) {
            return circling(t, center, dvec2(radius), 2.4 * bird) * place({0, 0, 0}, dvec3(1), -20, {0, 0, 1}) *
                   rocking(t, 2, 8);
        });
    }
}

} // namespace lamina::demos::harbor
