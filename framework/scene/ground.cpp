#include <lamina/base/error.hpp>
#include <lamina/scene/ground.hpp>

#include <algorithm>

namespace lamina {
namespace {

struct Face {
    const Object* object;
    size_t first_index;
    double area_so_far; // seen from above, with all faces before it
};

int wrapped(int texel, int size, gl::Wrap wrap) {
    if (wrap == gl::Wrap::clamp) return glm::clamp(texel, 0, size - 1);
    const int period = wrap == gl::Wrap::mirror ? 2 * size : size;
    const int within = (texel % period + period) % period;
    return within < size ? within : period - 1 - within;
}

// From 0 to 1, filtered as a sampler does.
double height_at(const Image& image, const gl::Sampling& sampling, dvec2 uv) {
    const dvec2 place = clamp(uv * dvec2(image.size) - 0.5, -1e9, 1e9);
    const ivec2 corner(floor(place));
    const auto at = [&](int x, int y) {
        const glm::u8vec4 pixel = image.at(wrapped(corner.x + x, image.size.x, sampling.wrap_u),
                                           wrapped(corner.y + y, image.size.y, sampling.wrap_v));
        return (pixel.r * 256 + pixel.g) / 65535.0;
    };
    const dvec2 blend = fract(place);
    return glm::mix(glm::mix(at(0, 0), at(1, 0), blend.x), glm::mix(at(0, 1), at(1, 1), blend.x), blend.y);
}

std::vector<Face> upward_faces(const Scene& scene, const std::vector<Object>& ground) {
    std::vector<Face> faces;
    double total = 0;
    for (const Object& object : ground) {
        const Mesh& mesh = scene.meshes[object.mesh];
        if (mesh.topology != Topology::triangles) continue;
        const dmat3 axes(object.world_from_object);
        const double handedness = glm::sign(determinant(axes));
        for (size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
            const auto corner = [&](size_t k) { return axes * dvec3(mesh.positions[mesh.indices[first + k]]); };
            const double shadow = handedness * cross(corner(1) - corner(0), corner(2) - corner(0)).y;
            if (shadow > 0) faces.push_back({&object, first, total += shadow});
        }
    }
    return faces;
}

dvec3 point_on(const Scene& scene, const Face& face, vec3 weights) {
    const Mesh& mesh = scene.meshes[face.object->mesh];
    const auto blended = [&](const auto& values) {
        const auto corner = [&](size_t k) { return values[mesh.indices[face.first_index + k]]; };
        return corner(0) * weights.x + corner(1) * weights.y + corner(2) * weights.z;
    };
    const dmat4& world_from_object = face.object->world_from_object;
    const dvec3 point = world_from_object * dvec4(blended(mesh.positions), 1);
    const Material& material = scene.materials[face.object->material];
    if (!material.is_displaced() || mesh.uvs.empty()) return point;
    const dvec3 normal = normalize(dvec3(blended(mesh.normals)) * inverse(dmat3(world_from_object)));
    const TextureMap& map = material.height_map;
    return point +
           normal * (material.height_scale * height_at(scene.images[*map.image], map.sampling, blended(mesh.uvs)));
}

dvec3 random_point(const Scene& scene, const std::vector<Face>& faces, Random& random) {
    const double share = random.between(0, 1) * faces.back().area_so_far;
    const Face& face = *std::ranges::lower_bound(faces, share, {}, &Face::area_so_far);
    const float out = std::sqrt(random.between(0, 1));
    const float across = random.between(0, 1);
    return point_on(scene, face, {1 - out, out * across, out * (1 - across)});
}

} // namespace

std::vector<dvec3> scatter_over(const Scene& scene, const std::vector<Object>& ground, size_t count,
                                const std::optional<Bounds>& box, Random& random) {
    const std::vector<Face> faces = upward_faces(scene, ground);
    if (faces.empty()) throw Error("none of it faces up");
    constexpr size_t spare_tries = 1'000'000; // so a few points find even a small box, and many fail soon
    constexpr size_t tries_per_point = 10;
    std::vector<dvec3> points;
    for (size_t tries = 0; points.size() < count; ++tries) {
        if (tries > spare_tries + tries_per_point * points.size())
            throw Error("too little of it lies in the box to place {} there", count);
        const dvec3 point = random_point(scene, faces, random);
        if (!box || !box->within({point, point}).empty()) points.push_back(point);
    }
    return points;
}

} // namespace lamina
