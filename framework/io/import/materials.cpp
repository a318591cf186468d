#include <lamina/io/import/materials.hpp>

#include <span>

namespace lamina {
namespace {

ImageSource image_of(const aiScene& scene, const std::string& name) {
    ImageSource image{.name = name};
    if (name.empty()) return {.decoded = {{1, 1}, {glm::u8vec4(255)}}};
    const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
    if (embedded == nullptr || embedded->pcData == nullptr) return image;
    if (embedded->mHeight == 0) { // compressed, with the byte count as its width
        image.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        return image;
    }
    image.decoded.size = {embedded->mWidth, embedded->mHeight};
    for (const aiTexel& texel : std::span(embedded->pcData, area(image.decoded.size)))
        image.decoded.pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
    return image;
}

gl::Wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) return gl::Wrap::clamp;
    return mode == aiTextureMapMode_Mirror ? gl::Wrap::mirror : gl::Wrap::repeat;
}

struct MaterialReader {
    ImportedModel& model;
    const aiScene& scene;
    const WavefrontText& wavefront;
    std::map<std::pair<std::string, std::string>, size_t> images; // by file, and the file of its alpha
    const aiMaterial* source = nullptr;

    // What the file doesn't give, or gives as no number, is `fallback`.
    float number(const char* key, unsigned type, unsigned index, float fallback) const {
        float value = fallback;
        source->Get(key, type, index, value);
        return std::isfinite(value) ? value : fallback;
    }

    vec3 color(const char* key, unsigned type, unsigned index, float fallback) const {
        aiColor3D value;
        const bool given = source->Get(key, type, index, value) == aiReturn_SUCCESS;
        const vec3 color(value.r, value.g, value.b);
        return given && is_finite(color) ? color : vec3(fallback);
    }

    std::string file_of(aiTextureType type) const {
        aiString name;
        source->GetTexture(type, 0, &name);
        const std::string file = name.C_Str();
        return file.starts_with("$texture_dummy") || file.starts_with("Procedural,") ? "" : file; // Assimp's stand-ins
    }

    // The first that the material has.
    aiTextureType either(aiTextureType first, aiTextureType second) const {
        return file_of(first).empty() ? second : first;
    }

    TextureMap map(aiTextureType type, const std::string& alpha = "") {
        const std::string name = file_of(type);
        if (name.empty() && alpha.empty()) return {};
        const auto [entry, is_new] = images.try_emplace({name, alpha}, model.images.size());
        if (is_new) model.images.emplace_back(image_of(scene, name)).alpha = alpha;
        TextureMap map{.image = entry->second};
        map.sampling.wrap_u = wrap_of(int(number(AI_MATKEY_MAPPINGMODE_U(type, 0), aiTextureMapMode_Wrap)));
        map.sampling.wrap_v = wrap_of(int(number(AI_MATKEY_MAPPINGMODE_V(type, 0), aiTextureMapMode_Wrap)));
        const auto placing = wavefront.placings.find({source->GetName().C_Str(), name.empty() ? alpha : name});
        if (placing == wavefront.placings.end()) return map;
        const auto [scale, offset] = placing->second;
        map.scale = scale;
        map.offset = {offset.x, 1 - scale.y - offset.y};
        return map;
    }

    Material read() {
        const aiTextureType diffuse = either(aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR);
        const std::string cut_out = file_of(aiTextureType_OPACITY);
        const float opacity = number(AI_MATKEY_OPACITY, 1);
        const float shininess = number(AI_MATKEY_SHININESS, 0);
        const bool blends = opacity > 0 && opacity < 1; // exporters write 0 when they mean "no transparency"
        Material material{.shading = Shading::phong};
        material.base_color = {color(AI_MATKEY_COLOR_DIFFUSE, 0.8f), blends ? opacity : 1};
        material.alpha_mode = blends ? AlphaMode::blend : AlphaMode::opaque;
        if (!blends && !cut_out.empty() && cut_out != file_of(diffuse)) material.alpha_mode = AlphaMode::mask;
        material.specular = shininess > 0 ? color(AI_MATKEY_COLOR_SPECULAR, 0) : vec3(0);
        material.specular *= number(AI_MATKEY_SHININESS_STRENGTH, 1);
        material.shininess = shininess;
        material.emission = color(AI_MATKEY_COLOR_EMISSIVE, 0);
        material.normal_scale = number(AI_MATKEY_BUMPSCALING, 1);
        material.double_sided = true; // few of these formats keep to one winding
        material.base_color_map = map(diffuse, cut_out == file_of(diffuse) ? "" : cut_out);
        material.normal_map = map(either(aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA));
        material.specular_map = map(aiTextureType_SPECULAR);
        material.emission_map = map(either(aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR));
        material.height_map = map(aiTextureType_HEIGHT);
        if (material.base_color_map.image && vec3(material.base_color) == vec3(0))
            material.base_color = vec4(vec3(1), material.base_color.a);
        return material;
    }
};

} // namespace

void add_materials(ImportedModel& model, const aiScene& source, const WavefrontText& wavefront) {
    MaterialReader reader{model, source, wavefront};
    for (const aiMaterial* material : std::span(source.mMaterials, source.mNumMaterials)) {
        reader.source = material;
        model.scene.add(reader.read());
    }
}

} // namespace lamina
