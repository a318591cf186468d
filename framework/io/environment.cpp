#include <lamina/base/text.hpp>
#include <lamina/io/environment.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/scene/staging.hpp>

#include <algorithm>

namespace lamina {
namespace {

const std::array<std::vector<std::string>, 6> face_names{{{"px", "posx", "right"},
                                                          {"nx", "negx", "left"},
                                                          {"py", "posy", "top", "up"},
                                                          {"ny", "negy", "bottom", "down"},
                                                          {"pz", "posz", "front"},
                                                          {"nz", "negz", "back"}}};

Path face_file(const Path& folder, const std::vector<std::string>& endings) {
    std::vector<std::string> found;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
        const Path& file = entry.path();
        const std::string stem = plain_name(file.stem().string());
        if (!stem.starts_with('.') &&
            std::ranges::any_of(endings, [&](const std::string& end) { return stem.ends_with(end); }))
            found.push_back(file.filename().string());
    }
    if (found.empty()) throw Error("{}: no file's name ends in {}", folder.string(), join(endings, " or "));
    if (found.size() > 1) throw Error("{}: {} are the same face", folder.string(), join(found, " and "));
    return folder / found.front();
}

Panorama load_faces(const Path& folder) {
    std::array<FloatImage, 6> faces;
    for (size_t face = 0; face < faces.size(); ++face) {
        const Path file = face_file(folder, face_names[face]);
        faces[face] = load_float_image(file);
        const ivec2 size = faces[face].size;
        if (size.x != size.y) throw Error("{}: a face is square, not {}x{}", file.string(), size.x, size.y);
    }
    return panorama_of_faces(faces);
}

} // namespace

Panorama load_panorama(const Path& path) {
    if (is_directory(path)) return load_faces(path);
    FloatImage image = load_float_image(path);
    if (std::abs(image.size.x - 2 * image.size.y) > image.size.x / 16)
        throw Error("{}: a panorama is twice as wide as it is high, not {}x{}", path.string(), image.size.x,
                    image.size.y);
    return Panorama(std::move(image));
}

std::optional<vec3> uniform_environment(std::string_view text) {
    const std::string name = plain_name(text);
    if (name == "none") return vec3(0);
    if (name.find_first_not_of("0123456789+-.,e ") != std::string::npos) return std::nullopt;
    const std::vector<double> numbers = parse_numbers(name, name.find(',') == std::string::npos ? 1 : 3);
    const vec3 radiance(numbers.front(), numbers[numbers.size() / 2], numbers.back());
    if (largest(-radiance) > 0 || !is_finite(radiance))
        throw Error("'{}' is negative or too large for a radiance", text);
    return radiance;
}

void set_environment(Scene& scene, std::string_view text, const Path& folder) {
    if (const std::optional<vec3> radiance = uniform_environment(text)) {
        scene.environment = *radiance;
        scene.panorama = nullptr;
    } else if (plain_name(text) == "sky") {
        const auto sun = std::ranges::find(scene.lights, LightKind::directional, &Light::kind);
        scene.panorama = sun == scene.lights.end() ? daylight_sky() : daylight_sky(-sun->direction);
        scene.environment = vec3(dvec3(std::max(sky_fill * illuminance_of_lights(scene, bounds_of(scene)) / pi, 1.0)));
    } else if (const Path path = folder / trim(text); !path.has_extension() && !exists(path)) {
        throw Error("the environment '{}' is not a file, a folder, a level such as 0.15, `sky` or `none`", text);
    } else {
        scene.panorama = std::make_shared<Panorama>(load_panorama(folder / trim(text)));
        scene.environment = vec3(1);
    }
}

} // namespace lamina
