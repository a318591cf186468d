// lamina-import FILE: reads a model through Assimp and writes it to standard output for load_model(), or exits with
// status 1 after writing the reason there.
#include <lamina/base/text.hpp>
#include <lamina/io/import/materials.hpp>
#include <lamina/io/import/meshes.hpp>
#include <lamina/io/import/off.hpp>
#include <lamina/io/import/ply.hpp>
#include <lamina/io/import/stl.hpp>
#include <lamina/io/import/upright.hpp>
#include <lamina/scene/limits.hpp>
#include <lamina/scene/transform.hpp>

#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <iostream>
#include <span>

namespace {

using namespace lamina;

// Gives Assimp regular files only, found as textures are, and checked where it is known to misread them.
class FilesBeside : public Assimp::IOSystem {
public:
    explicit FilesBeside(Path model) : model_(std::move(model)) {}

    bool Exists(const char* name) const override { return find_reference(model_.parent_path(), name).has_value(); }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::optional<Path> path = find_reference(model_.parent_path(), name);
        if (!path) missing.insert(Path(name).filename().string());
        if (!path) return nullptr;
        const std::string& bytes = contents_of(*path);
        return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    }

    void Close(Assimp::IOStream* stream) override { delete stream; }
    char getOsSeparator() const override { return '/'; }

    const std::string& contents_of(const Path& path) {
        if (!contents.contains(path))
            contents[path] = path == model_ ? checked_model() : at_place(path.filename().string(), [&] {
                return extension_of(path) == ".mtl" ? wavefront.checked_mtl(read_file(path)) : read_text(path);
            });
        return contents[path];
    }

    std::map<Path, std::string> contents;
    std::set<std::string> missing;
    WavefrontText wavefront;
    Origin origin;

private:
    std::string checked_model() {
        const std::string extension = extension_of(model_);
        if (extension == ".obj") return wavefront.checked_obj(read_file(model_), origin);
        if (extension == ".ply") return checked_ply(read_file(model_), origin);
        if (extension == ".stl") return checked_stl(read_file(model_), origin);
        std::string text = read_text(model_);
        if (extension == ".dxf" && text.find("EOF", text.rfind("SECTION")) == std::string::npos)
            throw Error("the file is cut short: it has no 'EOF'");
        return text;
    }

    Path model_;
};

// Files that Assimp looks for although the model doesn't name them.
bool is_guess(const std::string& name) {
    return name.ends_with("_animation.txt") || name.ends_with(".md5anim") || name == "colormap.lmp";
}

// Where Assimp mends or skips part of a damaged file, only its log says so.
struct Complaints : Assimp::LogStream {
    explicit Complaints(std::string& first_one) : first(first_one) {}

    void write(const char* line) override {
        const std::string text = lower_case(line);
        for (const char* sign : {"out of range", "header is incorrect", "unexpected end of file", "unexpected eof"})
            if (first.empty() && text.find(sign) != std::string::npos)
                first = trim(std::string_view(line).substr(text.find(": ") + 1));
    }

    std::string& first;
};

void check(const aiScene* scene, const Assimp::Importer& importer) {
    if (scene == nullptr) {
        const std::string_view cause = trim(importer.GetErrorString());
        if (cause == "std::bad_alloc") throw std::bad_alloc();
        throw Error("{}", cause.empty() ? "Assimp cannot read it" : cause.substr(0, 400));
    }
    if (scene->mRootNode == nullptr) throw Error("it holds nothing to draw");
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        check_indices(*mesh);
        if (mesh->mMaterialIndex >= scene->mNumMaterials) throw Error("there is no material {}", mesh->mMaterialIndex);
    }
}

// Scanners and painters write sRGB into these formats, and mean the colours as they are.
void show_vertex_colors(Mesh& mesh, Material& material, const Path& path) {
    const std::string extension = extension_of(path);
    if (mesh.colors.empty() || (extension != ".ply" && extension != ".obj" && extension != ".off")) return;
    const bool in_bytes = std::ranges::any_of(mesh.colors, [](vec4 color) { return largest(vec3(color)) > 2; });
    for (vec4& color : mesh.colors)
        color = {convertSRGBToLinear(vec3(color) / (in_bytes ? 255.f : 1.f)), 1};
    constexpr float assimps_grey = 0.6f;
    if (vec3(material.base_color) == vec3(assimps_grey)) material.base_color = {vec3(1), material.base_color.a};
}

// Assimp reads past them. That matters where the vertices have no colours either.
bool loses_face_colors(const aiScene& scene, const Path& path, std::string_view bytes) {
    if (scene.mNumMeshes == 0 || scene.mMeshes[0]->HasVertexColors(0)) return false;
    if (extension_of(path) == ".off") return off_has_face_colors(bytes, scene.mMeshes[0]->mNumFaces);
    return extension_of(path) == ".ply" && ply_has_face_colors(bytes);
}

// Of some files that it fails to read, Assimp makes triangles whose corners are all the same.
bool has_substance(const Mesh& mesh) {
    return mesh.topology == Topology::points || bounds_of(mesh).diagonal() != 0;
}

// `parts` has, for each of Assimp's meshes, the objects that it became.
void add_objects(Scene& scene, const aiNode& root, const dmat4& world_from_root,
                 const std::vector<std::vector<Object>>& parts) {
    std::vector<std::tuple<const aiNode*, dmat4, size_t>> waiting{{&root, world_from_root, 1}};
    for (size_t count = 1; !waiting.empty(); ++count) {
        const auto [node, world_from_parent, depth] = waiting.back();
        waiting.pop_back();
        require_at_most(max_nodes, count, "nodes");
        require_at_most(max_node_depth, depth, "levels of nodes");
        const dmat4 world_from_node = world_from_parent * dmat4(transpose(glm::make_mat4(&node->mTransformation.a1)));
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
            if (mesh >= parts.size()) throw Error("there is no mesh {}", mesh);
            for (const Object& part : parts[mesh])
                scene.add(part.mesh, part.material, world_from_node);
        }
        require_at_most(max_objects, scene.objects.size(), "objects");
        for (unsigned child = node->mNumChildren; child > 0; --child)
            waiting.emplace_back(node->mChildren[child - 1], world_from_node, depth + 1);
    }
}

ImportedModel read(const Path& path) {
    static std::string complaint; // lasts as long as Assimp's log
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(new Complaints(complaint), Assimp::Logger::Warn | Assimp::Logger::Err);
    Assimp::Importer importer;
    auto* files = new FilesBeside(path);
    importer.SetIOHandler(files); // which owns it
    const std::string& bytes = files->contents_of(path);

    const aiScene* as_read = importer.ReadFile(path.string(), 0);
    if (!complaint.empty()) throw Error("the file is damaged: {}", complaint);
    check(as_read, importer);
    ImportedModel model;
    if (loses_face_colors(*importer.GetScene(), path, bytes))
        model.warn("the colours of its faces are left out; export it with colours on the vertices");
    const aiScene* source =
        importer.ApplyPostProcessing(aiProcess_GenUVCoords | aiProcess_TransformUVCoords | aiProcess_FlipUVs);
    check(source, importer);

    for (const std::string& name : files->missing)
        if (!is_guess(name)) model.warn(fmt::format("cannot find '{}'; going on without it", name));
    for (const std::string& warning : files->wavefront.warnings())
        model.warn(warning);
    for (const auto& file : files->contents)
        model.files.push_back(file.first.string());
    add_materials(model, *source, files->wavefront);

    Scene& scene = model.scene;
    std::vector<std::vector<Object>> parts;
    for (const aiMesh* whole : std::span(source->mMeshes, source->mNumMeshes)) {
        parts.emplace_back();
        for (Mesh& mesh : meshes_of(*whole)) {
            show_vertex_colors(mesh, scene.materials[whole->mMaterialIndex], path);
            parts.back().push_back({scene.add(std::move(mesh)), whole->mMaterialIndex});
        }
    }
    const dmat4 world_from_root = world_from_file(*source, path, bytes) * place(files->origin.position());
    add_objects(scene, *source->mRootNode, world_from_root, parts);
    for (size_t mesh = 0, unplaced = scene.objects.empty() ? parts.size() : 0; mesh < unplaced; ++mesh)
        for (const Object& part : parts[mesh])
            scene.add(part.mesh, part.material, world_from_root);
    if (std::ranges::none_of(scene.meshes, has_substance)) throw Error("it holds nothing to draw");
    return model;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw Error("usage: lamina-import FILE\n");
    std::cout << serialize(read(argv[1]));
    return 0;
} catch (const std::bad_alloc&) {
    std::cout << "the file is damaged: it asks for far more memory than its size can need";
    return 1;
} catch (const std::exception& error) {
    std::cout << error.what();
    return 1;
}
