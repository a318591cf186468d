#include <lamina/scene/shapes.hpp>

namespace lamina::shapes {
namespace {

constexpr double turn = 2 * std::numbers::pi;

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

void add_grid(Mesh& mesh, ivec2 cells, const std::function<Vertex(ivec2)>& vertex_at) {
    const auto row = static_cast<uint32_t>(cells.x + 1);
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            const auto i = static_cast<uint32_t>(mesh.positions.size());
            if (x < cells.x && y < cells.y)
                mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + row + 1, i, i + row + 1, i + row});
            const Vertex vertex = vertex_at({x, y});
            mesh.positions.push_back(vertex.position);
            mesh.normals.push_back(vertex.normal);
            mesh.uvs.emplace_back(vertex.uv.x, 1 - vertex.uv.y); // images start at the top
        }
    }
}

void add_square(Mesh& mesh, vec3 center, vec3 right, vec3 up) {
    add_grid(mesh, {1, 1}, [&](ivec2 corner) {
        const vec2 side = vec2(corner) * 2.f - 1.f;
        return Vertex{center + right * side.x + up * side.y, cross(right, up), corner};
    });
}

} // namespace

Mesh surface(ivec2 cells, const std::function<dvec3(dvec2)>& point) {
    constexpr double step = 1e-5;
    Mesh mesh;
    add_grid(mesh, cells, [&](ivec2 cell) {
        const dvec2 uv = dvec2(cell) / dvec2(cells);
        const dvec2 inside = clamp(uv, 2 * step, 1 - 2 * step); // a pole has no normal of its own
        const auto change = [&](dvec2 by) { return point(inside + by) - point(inside - by); };
        return Vertex{point(uv), normalize(cross(change({step, 0}), change({0, step}))), uv};
    });
    return mesh;
}

Mesh plane(float repeats) {
    Mesh mesh;
    add_square(mesh, vec3(0), {1, 0, 0}, {0, 0, -1});
    for (vec2& uv : mesh.uvs)
        uv *= repeats;
    return mesh;
}

Mesh box() {
    Mesh mesh;
    for (const vec3 normal : {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1)})
        add_square(mesh, normal, cross(vec3(0, 1, 0), normal), {0, 1, 0});
    add_square(mesh, {0, 1, 0}, {1, 0, 0}, {0, 0, -1});
    add_square(mesh, {0, -1, 0}, {1, 0, 0}, {0, 0, 1});
    return mesh;
}

Mesh sphere(int segments) {
    return surface({segments, segments / 2}, [](dvec2 uv) {
        const dvec2 angle = uv * dvec2(turn, turn / 2);
        return dvec3(sin(angle.x) * sin(angle.y), -cos(angle.y), cos(angle.x) * sin(angle.y));
    });
}

Mesh lathe(const std::vector<vec2>& profile, int segments) {
    const int last = count_of(profile) - 1;
    const auto point = [&](int index) { return profile[static_cast<size_t>(glm::clamp(index, 0, last))]; };
    const auto heading = [](vec2 step) { return step == vec2(0) ? step : normalize(step); };
    Mesh mesh;
    add_grid(mesh, {segments, last}, [&](ivec2 cell) {
        const vec2 here = point(cell.y);
        const vec2 along = heading(heading(here - point(cell.y - 1)) + heading(point(cell.y + 1) - here));
        const double angle = turn * (cell.x % segments) / segments;
        const vec3 out(sin(angle), 0, cos(angle));
        const vec3 up(0, 1, 0);
        return Vertex{out * here.x + up * here.y, out * along.y - up * along.x, vec2(cell) / vec2(segments, last)};
    });
    return mesh;
}

Mesh tube(const std::function<dvec3(double)>& path, double radius, ivec2 cells) {
    return surface(cells, [&](dvec2 uv) {
        constexpr double step = 1e-3; // Frenet's frame from differences
        const dvec3 center = path(uv.x);
        const dvec3 ahead = path(uv.x + step) - center;
        const dvec3 behind = center - path(uv.x - step);
        const dvec3 side = normalize(cross(behind, ahead));
        const dvec3 out = cross(normalize(ahead + behind), side);
        return center + radius * (out * cos(turn * uv.y) + side * sin(turn * uv.y));
    });
}

} // namespace lamina::shapes
