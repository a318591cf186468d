#include <lamina/base/text.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/io/progress.hpp>
#include <lamina/io/references.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <span>

namespace lamina {
namespace {

namespace fs = std::filesystem;

constexpr std::array color_maps{&Material::base_color_map, &Material::emission_map, &Material::specular_color_map,
                                &Material::sheen_color_map};

// Follows `names` down from `path`, taking another letter case where a name isn't there as written.
std::optional<Path> follow(Path path, std::span<const std::string> names) {
    std::error_code error;
    for (const std::string& name : names) {
        Path next = path / name;
        if (!fs::exists(next, error)) {
            for (const fs::directory_entry& entry : fs::directory_iterator(path, error))
                if (lower_case(entry.path().filename().string()) == lower_case(name)) next = entry.path();
        }
        if (!fs::exists(next, error)) return std::nullopt;
        path = next;
    }
    return fs::is_regular_file(path, error) ? std::optional(path) : std::nullopt;
}

std::optional<Path> find_as_written(const Path& folder, std::string reference) {
    std::error_code error;
    if (fs::is_regular_file(folder / reference, error)) return folder / reference;
    std::ranges::replace(reference, '\\', '/');
    std::erase(reference, '"');
    const std::vector<std::string> names = split(reference, '/');
    constexpr size_t deepest = 32;
    for (size_t count = std::min(names.size(), deepest); count > 0; --count)
        if (std::optional<Path> found = follow(folder, std::span(names).last(count))) return found;
    for (const char* usual : {"textures", "texture", "tex", "maps", "images", "../textures"})
        if (std::optional<Path> found = follow(folder, split(fmt::format("{}/{}", usual, names.back()), '/')))
            return found;
    return std::nullopt;
}

// "a b" for "a%20b" and "file://a%20b".
std::string path_in_uri(std::string_view uri) {
    if (uri.starts_with("file://")) uri.remove_prefix(7);
    std::string path;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
        path += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return path;
}

Image load(ImageSource source, const Path& model, bool is_color) {
    if (!source.decoded.pixels.empty()) return std::move(source.decoded);
    if (!source.bytes.empty()) return at_place(source.name, [&] { return decode_image(source.bytes, is_color); });
    const std::optional<Path> file = find_reference(fs::absolute(model).parent_path(), source.name);
    if (!file) throw Error("cannot find the texture '{}'", source.name);
    const std::string bytes = read_file(*file);
    return at_place(file->string(), [&] { return decode_image(bytes, is_color); });
}

Image load_with_alpha(ImageSource source, const Path& model, bool is_color) {
    const std::string alpha = source.alpha;
    Image image = load(std::move(source), model, is_color);
    if (alpha.empty()) return image;
    Image holes = load({.name = alpha}, model, false);
    const ivec2 size = max(image.size, holes.size);
    for (Image* either : {&image, &holes})
        if (either->size != size) *either = resized(*either, size, true);
    const bool has_alpha = std::ranges::any_of(holes.pixels, [](glm::u8vec4 pixel) { return pixel.a < 255; });
    for (size_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i].a = has_alpha ? holes.pixels[i].a : holes.pixels[i].g;
    return image;
}

} // namespace

std::optional<Path> find_reference(const Path& folder, const std::string& reference) {
    if (reference.empty()) return std::nullopt;
    const std::string decoded = path_in_uri(reference);
    const std::optional<Path> found = find_as_written(folder, reference);
    return found || decoded == reference || decoded.empty() ? found : find_as_written(folder, decoded);
}

void load_images(Scene& scene, std::vector<ImageSource> sources, const Path& model) {
    std::vector<bool> is_used(scene.materials.size());
    for (const Object& object : scene.objects)
        is_used.at(object.material) = true;
    std::map<size_t, bool> wanted; // and whether as a colour
    for (size_t index = 0; const Material& material : scene.materials) {
        if (!is_used[index++]) continue;
        for (const auto map : Material::maps)
            if (const std::optional<size_t> image = (material.*map).image)
                wanted[*image] |= std::ranges::count(color_maps, map) > 0;
    }

    const std::vector<std::pair<size_t, bool>> jobs(wanted.begin(), wanted.end());
    std::vector<Image> images(sources.size());
    for_each_with_progress("reading image", jobs.size(), [&](size_t job) {
        const auto [index, is_color] = jobs[job];
        try {
            images.at(index) = load_with_alpha(std::move(sources.at(index)), model, is_color);
        } catch (const Error& error) {
            log::warn("{}: {}; going on without it", model.string(), error.what());
        }
    });
    std::vector<std::optional<size_t>> in_scene(images.size());
    for (size_t index = 0; index < images.size(); ++index)
        if (!images[index].pixels.empty()) in_scene[index] = scene.add(std::move(images[index]));
    for (Material& material : scene.materials)
        for (const auto map : Material::maps)
            if (std::optional<size_t>& image = (material.*map).image) image = in_scene.at(*image);
}

} // namespace lamina
