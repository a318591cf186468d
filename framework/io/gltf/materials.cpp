#include <lamina/io/gltf/materials.hpp>

namespace lamina::gltf {
namespace {

gl::Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return gl::Wrap::clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? gl::Wrap::mirror : gl::Wrap::repeat;
}

gl::Sampling sampling_of(const tinygltf::Sampler& sampler) {
    using gl::Filter;
    using gl::MipFilter;
    const auto with = [&](Filter minify, MipFilter mips) {
        const Filter magnify = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Filter::nearest : Filter::linear;
        return gl::Sampling{magnify, minify, mips, wrap_of(sampler.wrapS), wrap_of(sampler.wrapT)};
    };
    switch (sampler.minFilter) {
    case TINYGLTF_TEXTURE_FILTER_NEAREST: return with(Filter::nearest, MipFilter::none);
    case TINYGLTF_TEXTURE_FILTER_LINEAR: return with(Filter::linear, MipFilter::none);
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST: return with(Filter::nearest, MipFilter::nearest);
    case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST: return with(Filter::linear, MipFilter::nearest);
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR: return with(Filter::nearest, MipFilter::linear);
    default: return with(Filter::linear, MipFilter::linear);
    }
}

double number_or(const tinygltf::Value& value, double fallback) {
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

int image_of(const tinygltf::Texture& texture) {
    const tinygltf::Value& webp = property(texture.extensions, "EXT_texture_webp", "source");
    return webp.IsInt() ? webp.GetNumberAsInt() : texture.source;
}

// The properties of one extension, or of a texture that it refers to. Those that are absent leave their value as it is.
struct Properties {
    const tinygltf::Value& object;

    const tinygltf::Value& operator[](const char* name) const {
        static const tinygltf::Value absent;
        return object.Has(name) ? object.Get(name) : absent;
    }

    void read(const char* name, float& value) const {
        value = static_cast<float>(number_or((*this)[name], value));
        require_finite(name, vec2(value));
    }

    template <glm::length_t N>
    void read(const char* name, glm::vec<N, float>& value) const {
        value = at_place(name, [&] { return vector_or(numbers_in((*this)[name]), glm::vec<N, double>(value)); });
        require_finite(name, value);
    }

    int integer(const char* name, int fallback) const {
        return (*this)[name].IsInt() ? (*this)[name].GetNumberAsInt() : fallback;
    }

    template <class Vector>
    static void require_finite(const char* name, Vector value) {
        if (!all(lessThan(abs(value), Vector(1e18f)))) throw Error("its {} is past 1e18", name);
    }
};

Properties extension_in(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(name);
    return {found != extensions.end() ? found->second : absent};
}

struct MapReader {
    const Document& document;
    ImportedModel& model;

    TextureMap map_of(int index, int uv_set, Properties transform) const {
        if (index < 0) return {};
        const tinygltf::Texture& texture = item(document.textures, index, "texture");
        const int image = image_of(texture);
        if (image < 0) return {};
        item(document.images, image, "image");
        uv_set = transform.integer("texCoord", uv_set);
        if (uv_set > 1) {
            model.warn("left out the textures of UV sets past the second");
            return {};
        }
        TextureMap map{.image = static_cast<size_t>(image), .second_uvs = uv_set == 1};
        if (texture.sampler >= 0) map.sampling = sampling_of(item(document.samplers, texture.sampler, "sampler"));
        transform.read("scale", map.scale);
        transform.read("rotation", map.rotation);
        transform.read("offset", map.offset);
        return map;
    }

    // Of the core specification, which tinygltf has parsed.
    template <class Info>
    TextureMap operator()(const Info& info) const {
        return map_of(info.index, info.texCoord, extension_in(info.extensions, "KHR_texture_transform"));
    }

    TextureMap operator()(Properties extension, const char* name) const {
        const Properties info{extension[name]};
        return map_of(info.integer("index", -1), info.integer("texCoord", 0),
                      {Properties{info["extensions"]}["KHR_texture_transform"]});
    }
};

Material core_material_of(const tinygltf::Material& source, const MapReader& map) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    Material material{.base_color = vector_or(pbr.baseColorFactor, dvec4(1)),
                      .metallic = static_cast<float>(pbr.metallicFactor),
                      .roughness = static_cast<float>(pbr.roughnessFactor),
                      .emission = vector_or(source.emissiveFactor, dvec3(0)),
                      .normal_scale = static_cast<float>(source.normalTexture.scale),
                      .occlusion_strength = static_cast<float>(source.occlusionTexture.strength),
                      .alpha_cutoff = static_cast<float>(source.alphaCutoff),
                      .double_sided = source.doubleSided,
                      .base_color_map = map(pbr.baseColorTexture),
                      .normal_map = map(source.normalTexture),
                      .metallic_roughness_map = map(pbr.metallicRoughnessTexture),
                      .occlusion_map = map(source.occlusionTexture),
                      .emission_map = map(source.emissiveTexture)};
    if (source.alphaMode == "MASK") material.alpha_mode = AlphaMode::mask;
    if (source.alphaMode == "BLEND") material.alpha_mode = AlphaMode::blend;
    return material;
}

// A dielectric of infinite index whose specular colour is given, as KHR_materials_specular says to convert it.
void read_specular_glossiness(Material& m, Properties given, const MapReader& map) {
    float glossiness = 1;
    m.base_color = vec4(1);
    given.read("diffuseFactor", m.base_color);
    given.read("specularFactor", m.specular_color);
    given.read("glossinessFactor", glossiness);
    m.metallic = 0;
    m.roughness = 1 - glossiness;
    m.ior = 0;
    m.base_color_map = map(given, "diffuseTexture");
    m.metallic_roughness_map = {};
    m.specular_color_map = m.glossiness_map = map(given, "specularGlossinessTexture");
}

void read_volume(Material& m, Properties given, const MapReader& map) {
    given.read("thicknessFactor", m.thickness);
    given.read("attenuationColor", m.attenuation_color);
    // Exporters write the default, infinity, as the largest float.
    m.attenuation_distance = static_cast<float>(std::min(number_or(given["attenuationDistance"], 0), 1e17));
    m.thickness_map = map(given, "thicknessTexture");
}

void read_specular(Material& m, Properties given, const MapReader& map) {
    given.read("specularFactor", m.specular_weight);
    given.read("specularColorFactor", m.specular_color);
    m.specular_weight_map = map(given, "specularTexture");
    m.specular_color_map = map(given, "specularColorTexture");
}

void read_clearcoat(Material& m, Properties given, const MapReader& map) {
    given.read("clearcoatFactor", m.clearcoat);
    given.read("clearcoatRoughnessFactor", m.clearcoat_roughness);
    Properties{given["clearcoatNormalTexture"]}.read("scale", m.clearcoat_normal_scale);
    m.clearcoat_map = map(given, "clearcoatTexture");
    m.clearcoat_roughness_map = map(given, "clearcoatRoughnessTexture");
    m.clearcoat_normal_map = map(given, "clearcoatNormalTexture");
}

void read_sheen(Material& m, Properties given, const MapReader& map) {
    given.read("sheenColorFactor", m.sheen_color);
    given.read("sheenRoughnessFactor", m.sheen_roughness);
    m.sheen_color_map = map(given, "sheenColorTexture");
    m.sheen_roughness_map = map(given, "sheenRoughnessTexture");
}

void read_anisotropy(Material& m, Properties given, const MapReader& map) {
    given.read("anisotropyStrength", m.anisotropy);
    given.read("anisotropyRotation", m.anisotropy_rotation);
    m.anisotropy_map = map(given, "anisotropyTexture");
}

void read_iridescence(Material& m, Properties given, const MapReader& map) {
    given.read("iridescenceFactor", m.iridescence);
    given.read("iridescenceIor", m.iridescence_ior);
    given.read("iridescenceThicknessMinimum", m.iridescence_thickness.x);
    given.read("iridescenceThicknessMaximum", m.iridescence_thickness.y);
    m.iridescence_map = map(given, "iridescenceTexture");
    m.iridescence_thickness_map = map(given, "iridescenceThicknessTexture");
}

void read_transmission(Material& m, Properties given, const MapReader& map) {
    given.read("transmissionFactor", m.transmission);
    m.transmission_map = map(given, "transmissionTexture");
}

void read_emissive_strength(Material& m, Properties given, const MapReader& /*map*/) {
    m.emission *= static_cast<float>(number_or(given["emissiveStrength"], 1));
}

void read_ior(Material& m, Properties given, const MapReader& /*map*/) {
    given.read("ior", m.ior);
}

void read_unlit(Material& m, Properties /*given*/, const MapReader& /*map*/) {
    m.shading = Shading::unlit;
}

struct Extension {
    const char* name;
    void (*read)(Material&, Properties, const MapReader&);
};

constexpr auto extensions = std::to_array<Extension>({
    {"KHR_materials_anisotropy", read_anisotropy},
    {"KHR_materials_clearcoat", read_clearcoat},
    {"KHR_materials_emissive_strength", read_emissive_strength},
    {"KHR_materials_ior", read_ior},
    {"KHR_materials_iridescence", read_iridescence},
    {"KHR_materials_pbrSpecularGlossiness", read_specular_glossiness},
    {"KHR_materials_sheen", read_sheen},
    {"KHR_materials_specular", read_specular},
    {"KHR_materials_transmission", read_transmission},
    {"KHR_materials_unlit", read_unlit},
    {"KHR_materials_volume", read_volume},
});

Material material_of(const tinygltf::Material& source, const MapReader& map) {
    Material material = core_material_of(source, map);
    for (const Extension& extension : extensions)
        if (source.extensions.contains(extension.name))
            extension.read(material, extension_in(source.extensions, extension.name), map);
    return material;
}

} // namespace

std::vector<std::string_view> material_extensions() {
    std::vector<std::string_view> names{"EXT_texture_webp", "KHR_texture_transform"};
    for (const Extension& extension : extensions)
        names.emplace_back(extension.name);
    return names;
}

void read_materials(const Document& document, ImportedModel& model) {
    const auto add = [&](const tinygltf::Material& source) {
        at_place(fmt::format("material {}", model.scene.materials.size()), [&] {
            model.scene.add(material_of(source, {document, model}));
        });
    };
    for (const tinygltf::Material& source : document.materials)
        add(source);
    add({});
}

} // namespace lamina::gltf
