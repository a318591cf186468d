// A barefoot angler in a straw hat. He sits on the origin and faces -z.
#include "kit.hpp"
#include "sculpture.hpp"

namespace lamina::demos::harbor {
namespace {

const vec3 tanned = paint(0xdda27c);

Limb ball(dvec3 center, double radius, double blend = 0.02, bool carves = false) {
    return {center, center, dvec2(radius), blend, carves};
}

// About the middle of the skull.
Mesh head() {
    Mesh mesh = sculpt(symmetric({{{0, 0.018, 0.016}, {0, 0.022, -0.014}, {0.078, 0.075}},
                                  {{0.025, -0.03, -0.02}, {0.008, -0.092, -0.062}, {0.046, 0.022}, 0.025},
                                  ball({0.04, -0.022, -0.054}, 0.024),
                                  {{0, -0.04, 0.02}, {0, -0.16, 0.035}, {0.044, 0.05}},
                                  ball({0.033, 0.008, -0.103}, 0.019, 0.016, true),
                                  {{0, 0.012, -0.083}, {0, -0.027, -0.105}, {0.006, 0.011}, 0.012},
                                  ball({0.012, -0.032, -0.094}, 0.008, 0.006),
                                  {{0.019, -0.056, -0.081}, {0.002, -0.054, -0.091}, {0.003, 0.005}, 0.005},
                                  {{0.016, -0.06, -0.081}, {0.002, -0.065, -0.088}, {0.003, 0.006}, 0.004},
                                  {{0.08, 0.006, 0.012}, {0.074, -0.022, 0.003}, {0.015, 0.009}, 0.006},
                                  ball({0.093, -0.002, 0.004}, 0.01, 0.006, true)}),
                       0.0035);
    for (const vec3 p : mesh.positions) {
        const auto near = [&](vec3 center, vec3 radii) {
            return 1 - glm::smoothstep(0.6f, 1.2f, length((vec3(std::abs(p.x), p.y, p.z) - center) / radii));
        };
        vec3 color = mix(tanned, paint(0xd4806a), 0.6f * near({0.045f, -0.025f, -0.07f}, vec3(0.03f)));
        color = mix(color, paint(0xb4605a), near({0, -0.059f, -0.09f}, {0.022f, 0.011f, 0.02f}));
        const float hair = std::max({near({0.033f, 0.029f, -0.085f}, {0.02f, 0.0045f, 0.03f}),
                                     near({0.033f, 0.007f, -0.082f}, {0.013f, 0.0055f, 0.03f}),
                                     glm::smoothstep(0.f, 0.008f, std::min(p.y + 0.85f * p.z - 0.005f, p.y + 0.055f)) *
                                         (1 - near({0.085f, -0.005f, 0.008f}, {0.014f, 0.03f, 0.022f}))});
        mesh.colors.emplace_back(mix(color, paint(0x3a2418), hair), 1);
    }
    return mesh;
}

Mesh arms_and_legs() {
    return sculpt(symmetric({{{0.02, 0.6, 0}, {0.165, 0.555, -0.02}, {0.05, 0.046}, 0.04},
                             {{0.05, 0.5, -0.03}, {0, 0.5, -0.03}, {0.09, 0.09}, 0.04},
                             {{0.185, 0.54, -0.02}, {0.225, 0.31, -0.11}, {0.052, 0.036}, 0.025},
                             {{0.195, 0.47, -0.055}, {0.21, 0.39, -0.09}, {0.043, 0.04}},
                             {{0.22, 0.3, -0.13}, {0.075, 0.285, -0.34}, {0.04, 0.024}},
                             {{0.06, 0.287, -0.365}, {0.025, 0.295, -0.4}, {0.029, 0.031}, 0.015},
                             {{0.05, 0.315, -0.36}, {0.012, 0.33, -0.395}, {0.012, 0.009}, 0.008},
                             {{0.11, 0.09, -0.2}, {0.135, 0.085, -0.44}, {0.07, 0.052}},
                             {{0.135, 0.06, -0.45}, {0.125, -0.33, -0.46}, {0.047, 0.029}},
                             {{0.135, -0.04, -0.425}, {0.13, -0.14, -0.435}, {0.05, 0.043}, 0.025},
                             {{0.125, -0.365, -0.45}, {0.135, -0.43, -0.59}, {0.035, 0.024}}}),
                  0.008);
}

Mesh striped_vest() {
    Mesh mesh = sculpt(symmetric({{{0.05, 0.14, 0.05}, {0.045, 0.32, 0.025}, {0.108, 0.098}, 0.04},
                                  {{0.045, 0.32, 0.025}, {0.06, 0.47, -0.02}, {0.098, 0.104}, 0.04},
                                  {{0.095, 0.5, -0.02}, {0.1, 0.578, -0.012}, {0.06, 0.053}, 0.03}}),
                       0.007);
    for (const vec3 p : mesh.positions)
        mesh.colors.emplace_back(
            mix(paint(0xf2eee4), paint(0x1f3a66), glm::smoothstep(0.f, 0.5f, std::sin(115 * (p.y - 0.2f * p.z)))), 1);
    return mesh;
}

} // namespace

void add_angler(Site& site, const dmat4& seat) {
    const dmat4 neck = place({0, 0.775, -0.05}, dvec3(1), 32) * place({0, 0, 0}, dvec3(1), -5, {1, 0, 0});
    Kit skin;
    skin.add(head(), neck, vec3(1));
    skin.add(arms_and_legs(), dmat4(1), tanned);
    site.add(skin, site.scene.add({.base_color = vec4(1), .roughness = 0.5f, .subsurface = 0.009f}), seat);

    Kit clothes;
    clothes.add(striped_vest(), dmat4(1), vec3(1));
    clothes.add(sculpt(symmetric({{{0.07, 0.1, 0.06}, {0.12, 0.092, -0.24}, {0.108, 0.08}, 0.03}}), 0.012), dmat4(1),
                paint(0xa8402e));
    const dmat4 hat = neck * place({0, 0.058, 0.012}, dvec3(1), 16, {1, 0, 0});
    clothes.add(shapes::lathe({{0.08f, 0},
                               {0.19f, -0.014f},
                               {0.195f, -0.008f},
                               {0.1f, 0.008f},
                               {0.09f, 0.02f},
                               {0.082f, 0.075f},
                               {0.06f, 0.092f},
                               {0, 0.095f}},
                              32),
                hat, paint(0xdcbc74));
    clothes.add(shapes::lathe({{0.098f, 0.01f}, {0.0905f, 0.036f}}, 32), hat, paint(0x7a2a22));
    const auto rod = [](double t) { return dvec3(0, 0.19 + 1.75 * t - 0.5 * t * t, -0.24 - 2.2 * t); };
    clothes.add(shapes::tube(rod, 0.008, {12, 5}), dmat4(1), paint(0x6a4424));
    clothes.rod(rod(1), rod(1) * dvec3(1, 0, 1) - dvec3(0, 1.3, 0), 0.002, paint(0xe0dcd0), 3);
    clothes.add(lump(3, [](dvec3) { return 0.035; }), place(rod(1) * dvec3(1, 0, 1) - dvec3(0, 1.17, 0)),
                paint(0xe03020));
    site.add(clothes, site.stock.matte, seat);
}

} // namespace lamina::demos::harbor
