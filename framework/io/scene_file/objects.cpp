#include <lamina/base/text.hpp>
#include <lamina/io/model.hpp>
#include <lamina/io/scene_file/objects.hpp>
#include <lamina/io/scene_file/stock.hpp>
#include <lamina/scene/lettering.hpp>
#include <lamina/scene/shapes.hpp>
#include <lamina/scene/transform.hpp>

namespace lamina::scene_file {
namespace {

dmat4 rotation_of(const Value& value) {
    const std::vector<double> degrees = numbers_of(value, {1, 3});
    const auto about = [](dvec3 axis, double angle) { return place(dvec3(0), dvec3(1), angle, axis); };
    if (degrees.size() == 1) return about({0, 1, 0}, degrees[0]);
    return about({0, 0, 1}, degrees[2]) * about({0, 1, 0}, degrees[1]) * about({1, 0, 0}, degrees[0]);
}

dmat4 scaling_of(const Value& value) {
    const std::vector<double> factors = numbers_of(value, {1, 3});
    const dvec3 scale(factors.front(), factors[factors.size() / 2], factors.back());
    if (scale.x * scale.y * scale.z == 0) throw error_at(value, "it cannot be 0");
    return place(dvec3(0), scale);
}

void repeat_uvs(Mesh& mesh, vec2 repeat) {
    for (vec2& uv : mesh.uvs)
        uv *= repeat;
    for (vec4& tangent : mesh.tangents)
        tangent *= vec4(vec3(glm::sign(repeat.x)), glm::sign(repeat.x) * glm::sign(repeat.y));
}

// A scaled model is lit as it was.
Light moved(Light light, const dmat4& transform, uint32_t rig) {
    if (light.mount) light.mount->rig = rig;
    const auto scale = static_cast<float>(std::cbrt(std::abs(determinant(dmat3(transform)))));
    light.position = transform * dvec4(light.position, 1);
    light.direction = normalize(dmat3(transform) * dvec3(light.direction));
    light.range *= scale;
    if (light.kind != LightKind::directional) light.intensity *= square(scale);
    return light;
}

} // namespace

void Objects::add(const Value& table) {
    dmat4 transform(1);
    bool lightmapped = true;
    read_table(table, {{"name"},
                       {"model"},
                       {"scene"},
                       {"variant"},
                       {"animation"},
                       {"shape"},
                       {"text"},
                       {"segments"},
                       {"position"},
                       {"positions"},
                       {"scale", [&](const Value& value) { transform = scaling_of(value); }},
                       {"rotation", [&](const Value& value) { transform = rotation_of(value) * transform; }},
                       {"material"},
                       {"repeat"},
                       {"tangents"},
                       {"lightmapped", into(lightmapped)}});
    Source& source = source_of(table);
    const std::vector<dvec3> positions = positions_in(table);
    if (scene_.objects.size() + positions.size() * source.parts.objects.size() > max_objects)
        throw error_at(table, "the scene is past the limit of {} objects", max_objects);
    if (scene_.lights.size() + positions.size() * source.parts.lights.size() > max_lamps + max_suns)
        throw error_at(table, "the models' lights are past the limit of {}", max_lamps);

    const std::vector<Object> parts = dressed(source, table);
    const Value* name = table.find("name");
    for (const dvec3 position : positions) {
        const dmat4 world_from_source = place(position) * transform;
        const auto rig = static_cast<uint32_t>(scene_.rigs.size()); // a model has one at most
        for (const PlacedRig& placed : source.parts.rigs)
            scene_.rigs.push_back({placed.rig, world_from_source * placed.world_from_model});
        for (Object object : parts) {
            object.world_from_object = world_from_source * object.world_from_object;
            object.lightmapped = lightmapped;
            if (object.mount) object.mount->rig = rig;
            scene_.objects.push_back(object);
            if (name != nullptr) named_[plain_name(text_of(*name))].push_back(object);
        }
        for (const Light& light : source.parts.lights)
            scene_.lights.push_back(moved(light, world_from_source, rig));
    }
}

const std::vector<Object>& Objects::named(const Value& name) const {
    const std::vector<std::string> known = names_of(named_);
    return named_.at(known[choice_of(name, known)]);
}

Objects::Source& Objects::source_of(const Value& table) {
    for (const char* other : {"shape", "segments"}) {
        refuse_both(table, "model", other);
        refuse_both(table, "text", other);
    }
    refuse_both(table, "model", "text");
    if (table.find("model") != nullptr) return model(table);
    for (const char* key : {"scene", "variant", "animation"})
        if (const Value* value = table.find(key)) throw error_at(*value, "it needs a 'model'");
    if (const Value* name = table.find("shape")) return shape(*name, table.find("segments"));
    const Value* caption = table.find("text");
    if (caption == nullptr) throw error_at(table, "each needs a 'model', a 'shape' or a 'text'");
    const std::string text = text_of(*caption);
    if (text.empty() || text.size() > max_letters) throw error_at(*caption, "it takes 1 to {} letters", max_letters);
    return made({text, -1}, [&] { return blaming(*caption, [&] { return lettering(text); }); });
}

Objects::Source& Objects::model(const Value& table) {
    const Value& name = *table.find("model");
    const auto given = [&](const char* key) { return table.find(key) != nullptr ? text_of(*table.find(key)) : ""; };
    const ModelChoice choice{given("scene"), given("variant"), given("animation")};
    const Path file = file_of(name, folder_);
    if (extension_of(file) == ".toml") throw error_at(name, "a scene file cannot be a model");
    const auto [entry, is_new] = models_.try_emplace({canonical(file), choice.scene, choice.variant, choice.animation});
    Source& source = entry->second;
    if (!is_new) return source;
    source = {.parts = blaming(name, [&] { return load_model(file, choice); }), .is_model = true};
    for (Material& material : source.parts.materials)
        for (const auto map : Material::maps)
            if (std::optional<size_t>& image = (material.*map).image) *image += scene_.images.size();
    for (Image& image : source.parts.images)
        scene_.add(std::move(image));
    return source;
}

Objects::Source& Objects::shape(const Value& name, const Value* segments) {
    const std::vector<std::string> known = names_of(stock_shapes());
    const std::string& kind = known[choice_of(name, known)];
    const StockShape& stock = stock_shapes().at(kind);
    if (segments != nullptr && stock.segments == 0) throw error_at(*segments, "the {} has a fixed number", kind);
    const double fewest = stock.segments == 1 ? 1 : 4; // for flat shapes, and for round ones
    const int count = segments != nullptr ? integer_of(*segments, {fewest, max_segments}) : stock.segments;
    return made({kind, count}, [&] { return stock.make(count); });
}

Objects::Source& Objects::made(const Recipe& recipe, const std::function<Mesh()>& make) {
    Source& source = made_[recipe];
    Scene& parts = source.parts;
    if (parts.objects.empty()) parts.add(parts.add(make()), parts.add(Material{}), dmat4(1));
    return source;
}

size_t Objects::add_meshes(Source& source, const Value& table) {
    const Value* repeats = table.find("repeat");
    const vec2 repeat = repeats != nullptr ? pair_of(*repeats, {-1e6, 1e6}) : vec2(1);
    if (repeat.x == 0 || repeat.y == 0) throw error_at(*repeats, "it cannot be 0");
    const bool tangents = table.find("tangents") != nullptr && flag_of(*table.find("tangents"));
    const auto [entry, is_new] = source.first_mesh.try_emplace({repeat.x, repeat.y, tangents}, scene_.meshes.size());
    if (!is_new) return entry->second;
    for (Mesh mesh : source.parts.meshes) {
        if (!source.is_model || source.first_mesh.size() > 1) made_vertices_ += mesh.positions.size();
        if (made_vertices_ > max_made_vertices)
            throw error_at(table, "shapes and copies with other UVs are past the limit of {} vertices",
                           max_made_vertices);
        repeat_uvs(mesh, repeat);
        // A rig knows only the tangents of its file. Without any, they come from the UVs at each pixel.
        if (!mesh.rig_vertices.empty() && std::min(repeat.x, repeat.y) < 0) mesh.tangents.clear();
        if (tangents && mesh.tangents.empty() && mesh.rig_vertices.empty() && mesh.topology == Topology::triangles)
            shapes::add_tangents(mesh);
        scene_.add(std::move(mesh));
    }
    return entry->second;
}

// The source's objects, with the meshes and materials that the table asks for added to the scene.
std::vector<Object> Objects::dressed(Source& source, const Value& table) {
    const size_t first_mesh = add_meshes(source, table);
    const Value* wanted = table.find("material");
    std::map<size_t, size_t> changed;
    std::map<size_t, size_t>& in_scene = wanted != nullptr ? changed : source.own_materials;
    std::vector<Object> objects = source.parts.objects;
    for (Object& object : objects) {
        const Material& own = source.parts.materials[object.material];
        if (!in_scene.contains(object.material))
            in_scene[object.material] = wanted != nullptr ? materials_.add(*wanted, own) : scene_.add(own);
        object.mesh += first_mesh;
        object.material = in_scene[object.material];
    }
    return objects;
}

} // namespace lamina::scene_file
