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

struct MapReader {
    const Document& document;

    template <class Info>
    TextureMap operator()(const Info& info) const {
        if (info.index < 0) return {};
        const tinygltf::Texture& texture = item(document.textures, info.index, "texture");
        const int image = image_of(texture);
        if (image < 0) return {};
        item(document.images, image, "image");
        TextureMap map{.image = static_cast<size_t>(image)};
        if (texture.sampler >= 0) map.sampling = sampling_of(item(document.samplers, texture.sampler, "sampler"));
        return map;
    }
};

Material material_of(const tinygltf::Material& source, const MapReader& map) {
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

std::vector<std::string_view> material_extensions() {
    return {"EXT_texture_webp", "KHR_materials_emissive_strength", "KHR_materials_unlit", "KHR_texture_transform"};
}

void read_materials(const Document& document, ImportedModel& model) {
    const auto add = [&](const tinygltf::Material& source) {
        at_place(fmt::format("material {}", model.scene.materials.size()),
                 [&] { model.scene.add(material_of(source, {document})); });
    };
    for (const tinygltf::Material& source : document.materials)
        add(source);
    add({});
}

} // namespace lamina::gltf
