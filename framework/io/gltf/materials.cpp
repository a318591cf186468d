#include <lamina/io/gltf/accessors.hpp>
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

UvMapping mapping_of(int set, const tinygltf::ExtensionMap& extensions) {
    const auto given = [&](const char* name) { return property(extensions, "KHR_texture_transform", name); };
    const dvec2 offset = vector_or(numbers_in(given("offset")), dvec2(0));
    const dvec2 scale = vector_or(numbers_in(given("scale")), dvec2(1));
    const double angle = number_or(given("rotation"), 0);
    return {given("texCoord").IsInt() ? given("texCoord").GetNumberAsInt() : set,
            dmat3(dvec3(cos(angle), -sin(angle), 0) * scale.x, dvec3(sin(angle), cos(angle), 0) * scale.y,
                  dvec3(offset, 1))};
}

// All maps of a material share one mapping: that of the first one asked for.
struct MapReader {
    const Document& document;
    ImportedModel& model;
    std::optional<UvMapping> shared;

    template <class Info>
    TextureMap operator()(const Info& info) {
        if (info.index < 0) return {};
        const tinygltf::Texture& texture = item(document.textures, info.index, "texture");
        if (texture.source < 0) return {};
        item(document.images, texture.source, "image");
        const UvMapping mapping = mapping_of(info.texCoord, info.extensions);
        if (shared.value_or(mapping) != mapping) {
            model.warn("left out textures whose UV set or transform differs from the rest of their material");
            return {};
        }
        shared = mapping;
        TextureMap map{.image = static_cast<size_t>(texture.source)};
        if (texture.sampler >= 0) map.sampling = sampling_of(item(document.samplers, texture.sampler, "sampler"));
        return map;
    }
};

Material material_of(const tinygltf::Material& source, MapReader& map) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    const double strength =
        number_or(property(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1);
    Material material{.shading = source.extensions.contains("KHR_materials_unlit") ? Shading::unlit : Shading::pbr,
                      .base_color = vector_or(pbr.baseColorFactor, dvec4(1)),
                      .metallic = static_cast<float>(pbr.metallicFactor),
                      .roughness = static_cast<float>(pbr.roughnessFactor),
                      .emission = vector_or(source.emissiveFactor, dvec3(0)) * strength,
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

} // namespace

std::vector<UvMapping> read_materials(const Document& document, ImportedModel& model) {
    for (const tinygltf::Image& image : document.images) {
        model.images.push_back({.name = image.uri.empty() ? fmt::format("image {}", model.images.size()) : image.uri,
                                .bytes = image.bufferView >= 0 ? std::string(view_bytes(document, image.bufferView))
                                                               : std::string(image.image.begin(), image.image.end())});
    }
    std::vector<UvMapping> mappings;
    const auto add = [&](const tinygltf::Material& source) {
        MapReader map{document, model, {}};
        at_place(fmt::format("material {}", mappings.size()), [&] { model.scene.add(material_of(source, map)); });
        mappings.push_back(map.shared.value_or(UvMapping{}));
    };
    for (const tinygltf::Material& source : document.materials)
        add(source);
    add({});
    return mappings;
}

} // namespace lamina::gltf
