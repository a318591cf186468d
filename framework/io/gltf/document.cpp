#include <lamina/base/log.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/gltf/buffers.hpp>
#include <lamina/io/text_file.hpp>
#include <lamina/scene/limits.hpp>

#include <algorithm>
#include <cstring>

namespace lamina::gltf {
namespace {

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

// A GLB has a header of 12 bytes. Each chunk has 8 more: its length and its type.
Chunks chunks_of(std::string_view file) {
    if (!file.starts_with("glTF")) return {utf8_text(file), {}};
    const auto word = [&](size_t at) {
        uint32_t value = 0;
        if (at + sizeof value > file.size()) throw Error("the file is cut short");
        std::memcpy(&value, &file[at], sizeof value);
        return size_t{value};
    };
    if (word(4) == 1) throw FirstVersion();
    if (word(4) != 2) throw Error("it is glTF {}, and lamina reads glTF 2", word(4));
    if (word(8) > file.size()) throw Error("the file is cut short: it has {} of {} bytes", file.size(), word(8));
    file = file.substr(0, word(8));
    Chunks chunks;
    for (size_t at = 12; at < file.size(); at += 8 + word(at)) {
        if (at + 8 + word(at) > file.size()) throw Error("a chunk reaches past the end of the file");
        const std::string_view type = file.substr(at + 4, 3);
        if (type == "JSO" && chunks.json.empty()) chunks.json = file.substr(at + 8, word(at));
        if (type == "BIN" && chunks.binary.empty()) chunks.binary = file.substr(at + 8, word(at));
    }
    return chunks;
}

void parse_checked(Document& document, const std::string& json) {
    std::string error;
    std::string warning;
    require_at_most(UINT32_MAX, json.size(), "bytes of JSON");
    const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(&document, &error, &warning, json.data(),
                                                                 static_cast<unsigned>(json.size()), "");
    // It goes on without a primitive that it cannot read.
    if (!parsed || error.find("'attributes'") != std::string::npos)
        throw Error("not valid glTF: {}", join(split(trim(error).substr(0, 400), '\n'), "; "));
    document.bufferViews.pop_back();
    for (tinygltf::Accessor& accessor : document.accessors)
        if (accessor.bufferView == count_of(document.bufferViews)) accessor.bufferView = -1;
}

} // namespace

Document parse(const Path& path) {
    Document document;
    const Chunks chunks = chunks_of(document.storage.emplace_back(read_file(path)));
    const CheckedJson json = check_json(chunks.json);
    if (chunks.binary.empty()) document.storage.clear();
    parse_checked(document, json.text);
    load_views(document, json.buffers, chunks.binary, std::filesystem::absolute(path).parent_path());
    document.image_sources = image_sources_of(document, json.images);
    document.images.resize(json.images.size());
    for (const std::string& extension : document.extensionsUsed)
        if (!is_known_extension(extension)) log::note("{}: drawn without its extension {}", path.string(), extension);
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
