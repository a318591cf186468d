#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/io/scene_file/materials.hpp>
#include <lamina/io/scene_file/stock.hpp>
#include <lamina/scene/shading.hpp>

#include <algorithm>

namespace lamina::scene_file {

namespace {

Reader into_shader_set(std::optional<size_t>& index, std::vector<ShaderSet>& sets, const Path& folder) {
    return [&](const Value& list) {
        ShaderSet files;
        for (const Value& name : list_of(list))
            files.push_back(std::filesystem::absolute(file_of(name, folder)).lexically_normal().string());
        if (files.empty()) return index.reset();
        index = static_cast<size_t>(std::ranges::find(sets, files) - sets.begin());
        if (index == sets.size()) sets.push_back(files);
    };
}

Reader into_pair(vec2& pair, Interval interval) {
    return [&pair, interval](const Value& value) { pair = pair_of(value, interval); };
}

// The model that has the key, if only one has.
std::optional<Shading> owner_of(const Value& value) {
    const std::string& key = value.key;
    if (key == "specular" || key == "specular_map" || key == "shininess") return Shading::phong;
    for (const char* start : {"metallic", "roughness", "glossiness", "ior", "specular_", "transmission", "thickness",
                              "attenuation", "clearcoat", "sheen", "anisotropy", "iridescence"})
        if (key.starts_with(start)) return Shading::pbr;
    return std::nullopt;
}

std::optional<Shading> implied_shading(const Value& table) {
    const bool pbr = std::ranges::count(table.items, Shading::pbr, owner_of) > 0;
    const bool phong = std::ranges::count(table.items, Shading::phong, owner_of) > 0;
    if (pbr == phong || table.find("shading") != nullptr) return std::nullopt;
    return pbr ? Shading::pbr : Shading::phong;
}

void imply_alpha_mode(Material& material, const Value& table) {
    if (table.find("alpha_mode") != nullptr || material.alpha_mode != AlphaMode::opaque) return;
    if (table.find("base_color") != nullptr && material.base_color.a < 1) material.alpha_mode = AlphaMode::blend;
    if (table.find("alpha_cutoff") != nullptr) material.alpha_mode = AlphaMode::mask;
}

} // namespace

void Materials::define(const Value& definitions) {
    if (definitions.kind != Value::Kind::table) throw error_at(definitions, "write each as [materials.NAME]");
    for (const Value& definition : definitions.items)
        defined_.emplace(definition.key, changed({}, definition));
}

size_t Materials::add(const Value& value, const Material& original) {
    if (value.kind == Value::Kind::table) return scene_.add(changed(original, value));
    const std::string name = plain_name(text_of(value));
    if (!added_.contains(name)) added_.emplace(name, scene_.add(named(value)));
    return added_.at(name);
}

Material Materials::changed(Material material, const Value& table) {
    Material& m = material;
    if (const Value* base = table.find("base")) m = named(*base);
    if (const std::optional<Shading> shading = implied_shading(table)) convert(m, *shading, scene_.images);
    read_table(table, {{"base"},
                       {"shading", into_choice(m.shading, {"pbr", "phong", "unlit"})},
                       {"base_color", [&](const Value& color) { m.base_color = color_of(color, share, true); }},
                       {"metallic", into(m.metallic, share)},
                       {"roughness", into(m.roughness, share)},
                       {"specular", into_color(m.specular, not_negative)},
                       {"shininess", into(m.shininess, {1, 2048})},
                       {"emission", into_color(m.emission, not_negative)},
                       {"normal_scale", into(m.normal_scale, {})},
                       {"occlusion_strength", into(m.occlusion_strength, share)},
                       {"alpha_mode", into_choice(m.alpha_mode, {"opaque", "mask", "blend"})},
                       {"alpha_cutoff", into(m.alpha_cutoff, share)},
                       {"double_sided", into(m.double_sided)},
                       {"transmission", into(m.transmission, share)},
                       {"ior", into(m.ior, {1, 10})},
                       {"thickness", into(m.thickness, not_negative)},
                       {"attenuation_color", into_color(m.attenuation_color, share)},
                       {"attenuation_distance", into(m.attenuation_distance, positive)},
                       {"specular_weight", into(m.specular_weight, share)},
                       {"specular_color", into_color(m.specular_color, not_negative)},
                       {"clearcoat", into(m.clearcoat, share)},
                       {"clearcoat_roughness", into(m.clearcoat_roughness, share)},
                       {"clearcoat_normal_scale", into(m.clearcoat_normal_scale, {})},
                       {"sheen_color", into_color(m.sheen_color, share)},
                       {"sheen_roughness", into(m.sheen_roughness, share)},
                       {"anisotropy", into(m.anisotropy, share)},
                       {"anisotropy_rotation", into_radians(m.anisotropy_rotation, {})},
                       {"iridescence", into(m.iridescence, share)},
                       {"iridescence_ior", into(m.iridescence_ior, {1, 10})},
                       {"iridescence_thickness", into_pair(m.iridescence_thickness, not_negative)},
                       {"subsurface", into(m.subsurface, not_negative)},
                       {"relief", into_choice(m.relief, {"bump", "parallax", "displacement"})},
                       {"height_scale", into(m.height_scale, {})},
                       {"shaders", into_shader_set(m.shaders, scene_.shader_sets, folder_)},
                       {"base_color_map", into_map(m, &Material::base_color_map)},
                       {"normal_map", into_map(m, &Material::normal_map)},
                       {"metallic_roughness_map", into_map(m, &Material::metallic_roughness_map)},
                       {"specular_map", into_map(m, &Material::specular_map)},
                       {"occlusion_map", into_map(m, &Material::occlusion_map)},
                       {"emission_map", into_map(m, &Material::emission_map)},
                       {"height_map", into_map(m, &Material::height_map)},
                       {"transmission_map", into_map(m, &Material::transmission_map)},
                       {"thickness_map", into_map(m, &Material::thickness_map)},
                       {"specular_weight_map", into_map(m, &Material::specular_weight_map)},
                       {"specular_color_map", into_map(m, &Material::specular_color_map)},
                       {"glossiness_map", into_map(m, &Material::glossiness_map)},
                       {"clearcoat_map", into_map(m, &Material::clearcoat_map)},
                       {"clearcoat_roughness_map", into_map(m, &Material::clearcoat_roughness_map)},
                       {"clearcoat_normal_map", into_map(m, &Material::clearcoat_normal_map)},
                       {"sheen_color_map", into_map(m, &Material::sheen_color_map)},
                       {"sheen_roughness_map", into_map(m, &Material::sheen_roughness_map)},
                       {"anisotropy_map", into_map(m, &Material::anisotropy_map)},
                       {"iridescence_map", into_map(m, &Material::iridescence_map)},
                       {"iridescence_thickness_map", into_map(m, &Material::iridescence_thickness_map)}});
    if (const Value* relief = table.find("relief"); relief != nullptr && !m.height_map.image)
        throw error_at(*relief, "it needs a height_map");
    // The map multiplies this, and would never show.
    if (table.find("emission_map") != nullptr && table.find("emission") == nullptr && m.emission == vec3(0))
        m.emission = vec3(m.emission_map.image ? 1 : 0);
    imply_alpha_mode(m, table);
    point_out_idle_keys(table, m.shading);
    return material;
}

void Materials::point_out_idle_keys(const Value& table, Shading shading) {
    for (const Value& value : table.items)
        if (const Shading owner = owner_of(value).value_or(shading); owner != shading && idle_.insert(&value).second)
            log::warn("{}: {}: it does nothing without shading = \"{}\"", value.place, value.key,
                      owner == Shading::pbr ? "pbr" : "phong");
}

Material Materials::named(const Value& name) {
    if (const auto found = defined_.find(plain_name(text_of(name))); found != defined_.end()) return found->second;
    std::vector<std::string> known = names_of(defined_);
    for (const auto& stock : stock_materials())
        known.push_back(stock.first);
    Material material = painted(known[choice_of(name, known)]);
    material.height_map = {}; // its scale depends on the object's size, so it has to be asked for
    return material;
}

const Material& Materials::painted(const std::string& name) {
    if (!painted_.contains(name)) painted_.emplace(name, stock_materials().at(name)(scene_));
    return painted_.at(name);
}

std::optional<size_t> Materials::image(const Value& name, TextureMap Material::*map) {
    const std::string word = plain_name(text_of(name));
    if (word == "none") return std::nullopt;
    if (word.find_first_of("./\\") == std::string::npos) {
        const std::vector<std::string> known = names_of(stock_materials());
        const std::optional<size_t> index = (painted(known[choice_of(name, known)]).*map).image;
        if (!index) throw error_at(name, "'{}' has no such map", word);
        return index;
    }
    const bool heights = map == &Material::height_map;
    const Path file = file_of(name, folder_);
    // Only a file of linear values is decoded in another way for a colour.
    const bool is_color = map == &Material::base_color_map || map == &Material::emission_map ||
                          map == &Material::specular_color_map || map == &Material::sheen_color_map;
    const auto decode = [&] {
        const std::string bytes = read_file(file);
        return at_place(file.string(), [&] { return decode_image(bytes, is_color); });
    };
    const std::tuple key(canonical(file), heights, is_color);
    if (!images_.contains(key))
        images_.emplace(key, scene_.add(blaming(name, [&] { return heights ? load_height_image(file) : decode(); })));
    return images_.at(key);
}

Reader Materials::into_map(Material& material, TextureMap Material::*map) {
    return [this, &target = material.*map, map](const Value& value) {
        const Reader read_image = [&](const Value& name) { target.image = image(name, map); };
        if (value.kind != Value::Kind::table) return read_image(value);
        gl::Sampling& sampling = target.sampling;
        std::vector<Field> fields{{"image", read_image},
                                  {"wrap", into_choice(sampling.wrap_u, {"clamp", "repeat", "mirror"})},
                                  {"filter", into_choice(sampling.magnify, {"nearest", "linear"})}};
        if (map != &Material::height_map) // which also moves vertices and the other maps
            fields.insert(fields.end(), {{"second_uvs", into(target.second_uvs)},
                                         {"scale", into_pair(target.scale, {})},
                                         {"rotation", into_radians(target.rotation, {})},
                                         {"offset", into_pair(target.offset, {})}});
        read_table(value, fields);
        if (value.find("wrap") != nullptr) sampling.wrap_v = sampling.wrap_u;
    };
}

} // namespace lamina::scene_file
