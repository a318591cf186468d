// lamina-import FILE: reads a model through Assimp and writes it to standard output for load_model(), or exits with
// status 1 after writing the reason there.
#include <lamina/base/text.hpp>
#include <lamina/io/import/wavefront.hpp>
#include <lamina/io/imported_model.hpp>
#include <lamina/scene/normals.hpp>

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <iostream>
#include <map>
#include <set>
#include <span>

namespace {

using namespace lamina;

// Gives Assimp regular files only, found as textures are.
class FilesBeside : public Assimp::DefaultIOSystem {
public:
    explicit FilesBeside(Path folder) : folder_(std::move(folder)) {}

    bool Exists(const char* name) const override { return find_reference(folder_, name).has_value(); }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::optional<Path> path = find_reference(folder_, name);
        if (!path) missing.insert(Path(name).filename().string());
        if (!path) return nullptr;
        auto [entry, is_new] = contents_.try_emplace(*path);
        if (is_new) entry->second = wavefront.read(*path);
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(entry->second.data()), entry->second.size());
    }

    std::set<std::string> missing;
    WavefrontText wavefront;

private:
    Path folder_;
    std::map<Path, std::string> contents_;
};

Mesh mesh_of(const aiMesh& source) {
    Mesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        mesh.positions.push_back(glm::make_vec3(&source.mVertices[i].x));
        if (source.HasNormals()) mesh.normals.push_back(glm::make_vec3(&source.mNormals[i].x));
        if (source.HasTextureCoords(0)) mesh.uvs.push_back(glm::make_vec2(&source.mTextureCoords[0][i].x));
        if (source.HasVertexColors(0)) mesh.colors.push_back(glm::make_vec4(&source.mColors[0][i].r));
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
        if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    constexpr float crease_degrees = 50;
    if (mesh.normals.empty()) make_normals(mesh, crease_degrees);
    return mesh;
}

ImageSource image_of(const aiScene& scene, const std::string& name) {
    ImageSource image{.name = name};
    if (name.empty()) return {.decoded = {{1, 1}, {glm::u8vec4(255)}}};
    const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
    if (embedded == nullptr) return image;
    if (embedded->mHeight == 0) { // compressed, with the byte count as its width
        image.bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        return image;
    }
    image.decoded.size = {embedded->mWidth, embedded->mHeight};
    for (const aiTexel& texel : std::span(embedded->pcData, area(image.decoded.size)))
        image.decoded.pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
    return image;
}

Material material_of(const aiMaterial& source, const aiScene& scene, std::vector<ImageSource>& images) {
    const auto name_of = [&](aiTextureType type) {
        aiString name;
        source.GetTexture(type, 0, &name);
        return std::string(name.C_Str());
    };
    const auto map = [&](aiTextureType type, const std::string& alpha = "") {
        const std::string name = name_of(type);
        if (name.empty() && alpha.empty()) return TextureMap{};
        const auto same = [&](const ImageSource& image) { return image.name == name && image.alpha == alpha; };
        const auto index = std::ranges::find_if(images, same) - images.begin();
        if (index == std::ssize(images)) images.emplace_back(image_of(scene, name)).alpha = alpha;
        return TextureMap{.image = index};
    };
    const std::string cut_out = name_of(aiTextureType_OPACITY);
    const auto color = [&](const char* key, unsigned type, unsigned index, float fallback) {
        aiColor3D value(fallback);
        source.Get(key, type, index, value);
        return vec3(value.r, value.g, value.b);
    };
    const auto number = [&](const char* key, unsigned type, unsigned index, float value) {
        source.Get(key, type, index, value);
        return value;
    };
    const float opacity = number(AI_MATKEY_OPACITY, 1);
    const float shininess = number(AI_MATKEY_SHININESS, 0);
    Material material{.shading = Shading::phong,
                      .base_color = vec4(color(AI_MATKEY_COLOR_DIFFUSE, 0.8f), opacity),
                      .specular = shininess > 0 ? color(AI_MATKEY_COLOR_SPECULAR, 0) : vec3(0),
                      .shininess = shininess,
                      .emission = color(AI_MATKEY_COLOR_EMISSIVE, 0),
                      // Exporters write an opacity of 0 when they mean "no transparency".
                      .alpha_mode = opacity > 0 && opacity < 1 ? AlphaMode::blend : AlphaMode::opaque,
                      .double_sided = true, // few of these formats keep to one winding
                      .base_color_map =
                          map(aiTextureType_DIFFUSE, cut_out == name_of(aiTextureType_DIFFUSE) ? "" : cut_out),
                      .normal_map = map(aiTextureType_NORMALS),
                      .specular_map = map(aiTextureType_SPECULAR),
                      .emission_map = map(aiTextureType_EMISSIVE),
                      .height_map = map(aiTextureType_HEIGHT)};
    material.normal_scale = number(AI_MATKEY_BUMPSCALING, 1);
    if (material.alpha_mode == AlphaMode::opaque) material.base_color.a = 1;
    if (material.base_color_map.image && vec3(material.base_color) == vec3(0))
        material.base_color = vec4(vec3(1), material.base_color.a);
    return material;
}

void add_objects(Scene& scene, const aiScene& source, const aiNode& node, const dmat4& world_from_parent) {
    const dmat4 world_from_node = world_from_parent * dmat4(transpose(glm::make_mat4(&node.mTransformation.a1)));
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
        scene.add(mesh, source.mMeshes[mesh]->mMaterialIndex, world_from_node);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        add_objects(scene, source, *child, world_from_node);
}

ImportedModel read(const Path& path) {
    Assimp::Importer importer;
    auto* files = new FilesBeside(path.parent_path());
    importer.SetIOHandler(files); // which owns it

    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* source = importer.ReadFile(
        path.string(), aiProcess_ValidateDataStructure | aiProcess_GlobalScale | aiProcess_Triangulate |
                           aiProcess_SortByPType | aiProcess_JoinIdenticalVertices | aiProcess_GenUVCoords |
                           aiProcess_TransformUVCoords | aiProcess_FlipUVs);
    if (source == nullptr) throw Error("{}", importer.GetErrorString());

    ImportedModel model;
    for (const std::string& name : files->missing)
        model.warn(fmt::format("cannot find '{}'; going on without it", name));
    for (const std::string& warning : files->wavefront.warnings())
        model.warn(warning);
    for (const aiMaterial* material : std::span(source->mMaterials, source->mNumMaterials))
        model.scene.add(material_of(*material, *source, model.images));
    for (const aiMesh* mesh : std::span(source->mMeshes, source->mNumMeshes)) {
        if ((mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) model.warn("left out points and lines");
        model.scene.add(mesh_of(*mesh));
    }
    add_objects(model.scene, *source, *source->mRootNode, dmat4(1));
    if (triangle_count(model.scene) == 0) throw Error("it holds no triangles");
    return model;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw Error("usage: lamina-import FILE\n");
    std::cout << serialize(read(argv[1]));
    return 0;
} catch (const std::exception& error) {
    std::cout << error.what();
    return 1;
}
