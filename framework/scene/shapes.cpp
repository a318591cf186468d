#include <lamina/scene/shapes.hpp>
#include <lamina/scene/transform.hpp>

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

void add_square(Mesh& mesh, vec3 center, vec3 right, vec3 up, int segments) {
    add_grid(mesh, ivec2(segments), [&](ivec2 cell) {
        const vec2 side = vec2(2 * cell - segments) / static_cast<float>(segments);
        return Vertex{center + right * side.x + up * side.y, cross(right, up), side * 0.5f + 0.5f};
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

Mesh plane(float repeats, int segments) {
    Mesh mesh;
    add_square(mesh, vec3(0), {1, 0, 0}, {0, 0, -1}, segments);
    for (vec2& uv : mesh.uvs)
        uv *= repeats;
    return mesh;
}

Mesh box(int segments) {
    Mesh mesh;
    for (const vec3 normal : {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1)})
        add_square(mesh, normal, cross(vec3(0, 1, 0), normal), {0, 1, 0}, segments);
    add_square(mesh, {0, 1, 0}, {1, 0, 0}, {0, 0, -1}, segments);
    add_square(mesh, {0, -1, 0}, {1, 0, 0}, {0, 0, 1}, segments);
    return mesh;
}

Mesh sphere(int segments) {
    return surface({segments, segments / 2}, [](dvec2 uv) {
        const dvec2 angle = uv * dvec2(turn, turn / 2);
        return dvec3(sin(angle.x) * sin(angle.y), -cos(angle.y), cos(angle.x) * sin(angle.y));
    });
}

Mesh cylinder(int segments) {
    const int rows = std::max(segments / 4, 1); // for displacement, which wants triangles of moderate size
    std::vector<vec2> profile{{0, -1}, {1, -1}};
    for (int row = 0; row <= rows; ++row)
        profile.emplace_back(1, static_cast<float>(2 * row - rows) / static_cast<float>(rows));
    profile.insert(profile.end(), {{1, 1}, {0, 1}});
    Mesh mesh = lathe(profile, segments);
    for (size_t i = 0; i < mesh.uvs.size(); ++i) { // a picture once around the side, and once on each end
        const vec3 position = mesh.positions[i];
        const bool on_side = std::abs(mesh.normals[i].y) < 0.5f;
        mesh.uvs[i] = on_side ? vec2(mesh.uvs[i].x, 0.5f - position.y / 2) : vec2(position.x, position.z) / 2.f + 0.5f;
    }
    return mesh;
}

Mesh torus(int segments) {
    return surface({segments, std::max(segments / 2, 3)}, [](dvec2 uv) {
        const dvec2 angle = uv * turn;
        const double out = 1 - 0.35 * cos(angle.y);
        return dvec3(out * sin(angle.x), -0.35 * sin(angle.y), out * cos(angle.x));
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

void add_tangents(Mesh& mesh) {
    if (mesh.uvs.empty()) return;
    std::vector<vec3> rights(mesh.positions.size(), vec3(0));
    std::vector<vec3> ups = rights;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const uint32_t* corners = &mesh.indices[first];
        const auto edge = [&](const auto& values, int k) { return values[corners[k]] - values[corners[0]]; };
        const vec2 a = edge(mesh.uvs, 1);
        const vec2 b = edge(mesh.uvs, 2);
        const float winding = glm::sign(a.x * b.y - a.y * b.x);
        for (int k = 0; k < 3; ++k) {
            rights[corners[k]] += winding * (edge(mesh.positions, 1) * b.y - edge(mesh.positions, 2) * a.y);
            ups[corners[k]] += winding * (edge(mesh.positions, 1) * b.x - edge(mesh.positions, 2) * a.x);
        }
    }
    mesh.tangents.resize(mesh.positions.size());
    for (size_t i = 0; i < mesh.tangents.size(); ++i) {
        const vec3 normal = mesh.normals[i];
        vec3 tangent = normalize(rights[i] - normal * dot(normal, rights[i]));
        if (!is_finite(tangent)) tangent = looking_along(normal)[0]; // at a pole any will do
        mesh.tangents[i] = {tangent, dot(cross(normal, tangent), ups[i]) < 0 ? -1 : 1};
    }
}

} // namespace lamina::shapes
