#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/gltf/document.hpp>
#include <lamina/io/gltf/materials.hpp>
#include <lamina/io/references.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace lamina::gltf {
namespace {

bool is_known(std::string_view extension) {
    constexpr std::array<std::string_view, 2> of_geometry{"KHR_lights_punctual", "KHR_mesh_quantization"};
    return std::ranges::count(of_geometry, extension) + std::ranges::count(material_extensions(), extension) > 0;
}

// tinygltf recurses once per level.
void refuse_endless_nesting(std::string_view json) {
    constexpr int deepest = 256;
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '\\')
            ++i;
        else if (json[i] == '"')
            quoted = !quoted;
        else if (!quoted && (json[i] == ']' || json[i] == '}'))
            --depth;
        else if (!quoted && (json[i] == '[' || json[i] == '{') && ++depth > deepest)
            throw Error("its JSON is nested deeper than the limit of {}", deepest);
    }
}

std::string_view json_chunk(std::string_view glb) {
    constexpr size_t length_at = 12;
    constexpr size_t starts_at = 20;
    if (glb.size() < starts_at) throw Error("the file is cut short");
    uint32_t length = 0;
    std::memcpy(&length, glb.data() + length_at, sizeof length);
    return glb.substr(starts_at, length);
}

// Only regular files are reached. tinygltf asks for each reference as written, then once more in the working folder.
tinygltf::FsCallbacks files_beside(Path& folder) {
    return {.FileExists = [](const std::string& path, void*) { return !path.empty(); },
            .ExpandFilePath =
                [](const std::string& reference, void* model_folder) {
                    return find_reference(*static_cast<Path*>(model_folder), reference).value_or("").string();
                },
            .ReadWholeFile =
                [](std::vector<unsigned char>* bytes, std::string* message, const std::string& path, void*) {
                    try {
                        const std::string contents = read_file(path);
                        bytes->assign(contents.begin(), contents.end());
                        return true;
                    } catch (const Error& error) {
                        *message = error.what();
                        return false;
                    }
                },
            .WriteWholeFile = nullptr,
            .user_data = &folder};
}

// An image in a buffer view is read later, once its offsets have been checked.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
    return true;
}

void require_known_extensions(const Document& document) {
    for (const std::string& extension : document.extensionsRequired)
        if (!is_known(extension)) throw Error("it requires the extension {}, which lamina cannot read", extension);
}

} // namespace

Document parse(const Path& path) {
    const std::string contents = read_text(path);
    const bool binary = contents.starts_with("glTF");
    refuse_endless_nesting(binary ? json_chunk(contents) : contents);

    Path folder = std::filesystem::absolute(path).parent_path();
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(files_beside(folder));
    loader.SetImageLoader(keep_encoded, nullptr);
    Document document;
    std::string error;
    std::string warning; // about images, which load_images reports
    const auto size = static_cast<unsigned>(contents.size());
    bool parsed = false;
    try {
        const auto* bytes = reinterpret_cast<const unsigned char*>(contents.data());
        parsed = binary ? loader.LoadBinaryFromMemory(&document, &error, &warning, bytes, size, "")
                        : loader.LoadASCIIFromString(&document, &error, &warning, contents.data(), size, "");
    } catch (const std::exception& thrown) {
        error = thrown.what();
    }
    require_known_extensions(document);
    constexpr size_t longest_message = 400; // tinygltf quotes whole data URIs
    if (!parsed) throw Error("not valid glTF: {}", join(split(trim(error).substr(0, longest_message), '\n'), "; "));
    if (!document.asset.version.starts_with("2"))
        throw Error("it is glTF {}, and lamina reads glTF 2", document.asset.version);
    for (const std::string& extension : document.extensionsUsed)
        if (!is_known(extension)) log::note("{}: drawn without its extension {}", path.string(), extension);
    return document;
}

const tinygltf::Value& property(const tinygltf::ExtensionMap& extensions, const char* extension, const char* name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(extension);
    return found != extensions.end() && found->second.Has(name) ? found->second.Get(name) : absent;
}

std::vector<double> numbers_in(const tinygltf::Value& value) {
    if (value.IsNumber()) return {value.GetNumberAsDouble()};
    std::vector<double> numbers(value.ArrayLen());
    for (int i = 0; double& number : numbers)
        number = value.Get(i++).GetNumberAsDouble();
    return numbers;
}

} // namespace lamina::gltf
