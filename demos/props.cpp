#include "props.hpp"

#include <lamina/scene/shapes.hpp>

namespace lamina::demos {
namespace {

constexpr double half_turn = std::numbers::pi;

// Chaikin's corner cutting.
std::vector<vec2> rounded(std::vector<vec2> points, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        std::vector<vec2> finer{points.front()};
        for (size_t i = 0; i + 1 < points.size(); ++i)
            finer.insert(finer.end(), {mix(points[i], points[i + 1], 0.25f), mix(points[i], points[i + 1], 0.75f)});
        finer.push_back(points.back());
        points = finer;
    }
    return points;
}

} // namespace

void append(Mesh& mesh, const Mesh& part) {
    for (const uint32_t index : part.indices)
        mesh.indices.push_back(index + static_cast<uint32_t>(mesh.positions.size()));
    mesh.positions.insert(mesh.positions.end(), part.positions.begin(), part.positions.end());
    mesh.normals.insert(mesh.normals.end(), part.normals.begin(), part.normals.end());
    mesh.uvs.insert(mesh.uvs.end(), part.uvs.begin(), part.uvs.end());
}

Mesh knot(double thickness) {
    const auto path = [](double share) {
        const double t = 2 * half_turn * share;
        return dvec3((2 + cos(3 * t)) * sin(2 * t), (2 + cos(3 * t)) * cos(2 * t), 1.2 * sin(3 * t)) / 3.0;
    };
    return shapes::tube(path, thickness, {200, 24});
}

Mesh vase() {
    return shapes::lathe(rounded({{0, 0},
                                  {0.17f, 0},
                                  {0.17f, 0.03f},
                                  {0.09f, 0.07f},
                                  {0.24f, 0.3f},
                                  {0.33f, 0.58f},
                                  {0.2f, 0.72f},
                                  {0.08f, 0.76f},
                                  {0.08f, 0.92f},
                                  {0.17f, 0.99f},
                                  {0.15f, 1.01f},
                                  {0.06f, 0.94f},
                                  {0.05f, 0.8f},
                                  {0, 0.78f}},
                                 2),
                         40);
}

Mesh plinth(float height, float bevel) {
    std::vector<vec2> profile{{1, 0}};
    for (int step = 0; step <= 4; ++step) {
        const float angle = pi / 8 * static_cast<float>(step);
        profile.push_back(vec2(1, height) + bevel * (vec2(std::cos(angle), std::sin(angle)) - 1.f));
    }
    profile.insert(profile.end(), {profile.back(), {0, height}});
    return shapes::lathe(profile, 64);
}

Mesh column() {
    std::vector<vec2> profile = rounded(
        {{0.1f, 0}, {0.115f, 0.02f}, {0.1f, 0.04f}, {0.078f, 0.04f}, {0.09f, 0.06f}, {0.072f, 0.07f}, {0.07f, 0.1f}},
        1);
    profile.emplace_back(0.069f, 0.4f);
    for (const vec2 point : rounded({{0.058f, 0.88f},
                                     {0.058f, 0.9f},
                                     {0.072f, 0.91f},
                                     {0.058f, 0.92f},
                                     {0.06f, 0.95f},
                                     {0.098f, 0.97f},
                                     {0.098f, 1}},
                                    1))
        profile.push_back(point);
    return shapes::lathe(profile, 24);
}

Mesh arch(double top, double half_depth, double pier) {
    constexpr int segments = 16;
    // The lower edge from left to right: one cell along each pier, and the half circle between.
    const auto edge = [&](double u) {
        const double cell = u * (segments + 2) - 1;
        const double angle = half_turn * glm::clamp(cell / segments, 0.0, 1.0);
        return dvec2(-cos(angle) + pier * (std::min(cell, 0.0) + std::max(cell - segments, 0.0)), sin(angle));
    };
    Mesh mesh = shapes::surface({segments, 1}, [&](dvec2 uv) {
        return dvec3(-cos(half_turn * uv.x), sin(half_turn * uv.x), half_depth * (2 * uv.y - 1));
    });
    for (vec2& uv : mesh.uvs)
        uv = vec2(uv.y * half_depth, uv.x * 1.5f);
    for (const double side : {1.0, -1.0}) {
        Mesh face = shapes::surface({segments + 2, 1}, [&](dvec2 uv) {
            return dvec3(side * edge(uv.x).x, glm::mix(edge(uv.x).y, top, uv.y), side * half_depth);
        });
        for (size_t i = 0; i < face.uvs.size(); ++i)
            face.uvs[i] = vec2(face.positions[i]) * vec2(0.5f, -0.5f);
        append(mesh, face);
    }
    return mesh;
}

} // namespace lamina::demos
