#include <lamina/base/log.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/io/references.hpp>

#include <algorithm>
#include <set>
#include <span>

namespace lamina {
namespace {

namespace fs = std::filesystem;

// Follows `names` down from `path`, taking another letter case where a name isn't there as written.
std::optional<Path> follow(Path path, std::span<const std::string> names) {
    std::error_code error;
    for (const std::string& name : names) {
        Path next = path / name;
        if (!fs::exists(next, error)) {
            for (const fs::directory_entry& entry : fs::directory_iterator(path, error))
                if (lower_case(entry.path().filename().string()) == lower_case(name)) next = entry.path();
        }
        path = next;
    }
    return fs::is_regular_file(path, error) ? std::optional(path) : std::nullopt;
}

Image load(ImageSource source, const Path& model) {
    if (!source.decoded.pixels.empty()) return std::move(source.decoded);
    if (!source.bytes.empty()) return at_place(source.name, [&] { return decode_image(source.bytes); });
    const std::optional<Path> file = find_reference(fs::absolute(model).parent_path(), source.name);
    if (!file) throw Error("cannot find the texture '{}'", source.name);
    return load_image(*file);
}

Image load_with_alpha(ImageSource source, const Path& model) {
    const std::string alpha = source.alpha;
    Image image = load(std::move(source), model);
    if (alpha.empty()) return image;
    Image holes = load({.name = alpha}, model);
    const ivec2 size = max(image.size, holes.size);
    for (Image* either : {&image, &holes})
        if (either->size != size) *either = resized(*either, size, true);
    const bool has_alpha = std::ranges::any_of(holes.pixels, [](glm::u8vec4 pixel) { return pixel.a < 255; });
    for (size_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i].a = has_alpha ? holes.pixels[i].a : holes.pixels[i].g;
    return image;
}

template <class Visit>
void for_each_image_index(Scene& scene, Visit visit) {
    for (Material& material : scene.materials)
        for (const auto map : Material::maps)
            if ((material.*map).image) visit((material.*map).image);
}

} // namespace

std::optional<Path> find_reference(const Path& folder, std::string reference) {
    std::error_code error;
    if (fs::is_regular_file(folder / reference, error)) return folder / reference;
    std::ranges::replace(reference, '\\', '/');
    const std::vector<std::string> names = split(reference, '/');
    constexpr size_t deepest = 32;
    for (size_t count = std::min(names.size(), deepest); count > 0; --count)
        if (std::optional<Path> found = follow(folder, std::span(names).last(count))) return found;
    return std::nullopt;
}

void load_images(Scene& scene, std::vector<ImageSource> sources, const Path& model) {
    std::set<size_t> used;
    for_each_image_index(scene, [&](const std::optional<size_t>& index) { used.insert(*index); });
    std::vector<Image> images(sources.size());
    parallel_for(sources.size(), [&](size_t index) {
        try {
            if (used.contains(index)) images[index] = load_with_alpha(std::move(sources[index]), model);
        } catch (const Error& error) {
            log::warn("{}: {}; going on without it", model.string(), error.what());
        }
    });
    std::vector<std::optional<size_t>> in_scene(images.size());
    for (size_t index = 0; index < images.size(); ++index)
        if (!images[index].pixels.empty()) in_scene[index] = scene.add(std::move(images[index]));
    for_each_image_index(scene, [&](std::optional<size_t>& index) { index = in_scene.at(*index); });
}

} // namespace lamina
