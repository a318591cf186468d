#include <lamina/io/scene_file/billboards.hpp>
#include <lamina/scene/ground.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina::scene_file {
namespace {

// What all billboards of one table share.
struct Look {
    vec2 size{1};
    float variation = 0;
    std::vector<vec4> colors{vec4(1)};
    bool upright = false;
};

size_t count_in(const Value& table) {
    const Value* count = table.find("count");
    return count != nullptr ? static_cast<size_t>(integer_of(*count, {0, max_billboards})) : positions_in(table).size();
}

// The box between the corners `from` and `to`, if there is one.
std::optional<Bounds> box_in(const Value& table) {
    const Value* from = table.find("from");
    const Value* to = table.find("to");
    if (from == nullptr && to == nullptr) return std::nullopt;
    if (from == nullptr || to == nullptr) throw error_at(table, "a box needs both 'from' and 'to'");
    Bounds box;
    box.add(point_of(*from));
    box.add(point_of(*to));
    return box;
}

std::vector<dvec3> scattered(const Scene& scene, const Value& table, const Objects& objects, Random& random) {
    const std::optional<Bounds> box = box_in(table);
    const size_t count = count_in(table);
    if (const Value* on = table.find("on")) {
        const std::vector<Object>& ground = objects.named(*on);
        return blaming(*on, [&] { return scatter_over(scene, ground, count, box, random); });
    }
    if (!box) throw error_at(table, "to scatter them, give an object to stand 'on', or a box with 'from' and 'to'");
    std::vector<dvec3> points(count);
    for (dvec3& point : points)
        point = box->low + box->extent() * dvec3(random.between(vec3(0), vec3(1)));
    return points;
}

std::vector<dvec3> listed(const Value& table) {
    for (const char* key : {"on", "from", "to"})
        if (const Value* value = table.find(key)) throw error_at(*value, "it needs a 'count'");
    return positions_in(table);
}

// Positions count from `origin`, so that floats hold them wherever they are.
Mesh mesh_of(const std::vector<dvec3>& points, dvec3 origin, const Look& look, Random& random) {
    Mesh mesh;
    for (const dvec3 point : points) {
        const float scale = 1 + random.between(-look.variation, look.variation);
        const auto color = static_cast<size_t>(random.between(0, static_cast<float>(look.colors.size())));
        add_billboard(mesh, point - origin, look.size * scale, look.colors[color % look.colors.size()], look.upright);
    }
    return mesh;
}

std::vector<vec4> colors_of(const Value& list) {
    std::vector<vec4> colors;
    for (const Value& item : list_of(list)) {
        if (item.kind == Value::Kind::text && item.text.find('#') == std::string::npos)
            throw error_at(item, "it takes a list of colours, such as [[1, 0.5, 0]]");
        colors.push_back(color_of(item, share, true));
    }
    if (colors.empty()) throw error_at(list, "it needs at least one colour");
    return colors;
}

void add_group(Scene& scene, const Value& table, Materials& materials, const Objects& objects) {
    Look look;
    int seed = 1;
    read_table(table, {{"material"},
                       {"position"},
                       {"positions"},
                       {"count"},
                       {"on"},
                       {"from"},
                       {"to"},
                       {"seed", [&](const Value& value) { seed = integer_of(value, not_negative); }},
                       {"size", [&](const Value& value) { look.size = pair_of(value, positive); }},
                       {"variation", into(look.variation, {0, 0.99})},
                       {"colors", [&](const Value& value) { look.colors = colors_of(value); }},
                       {"upright", into(look.upright)}});
    refuse_both(table, "position", "count");
    refuse_both(table, "positions", "count");
    const Value* material = table.find("material");
    if (material == nullptr) throw error_at(table, "each needs a 'material'");
    const size_t index = materials.add(*material, {});
    Random random(static_cast<uint32_t>(seed));
    const std::vector<dvec3> points =
        table.find("count") != nullptr ? scattered(scene, table, objects, random) : listed(table);
    if (!points.empty()) scene.add(scene.add(mesh_of(points, points[0], look, random)), index, place(points[0]));
}

} // namespace

void add_billboards(Scene& scene, const Value& list, Materials& materials, const Objects& objects) {
    size_t total = 0;
    for (const Value& table : list_of(list)) {
        total += count_in(table);
        if (total > max_billboards) throw error_at(table, "the scene is past the limit of {} of them", max_billboards);
    }
    for (const Value& table : list_of(list))
        add_group(scene, table, materials, objects);
}

} // namespace lamina::scene_file
