#include "lightmap_bake.hpp"

#include "lightmap_rays.hpp"

#include <lamina/base/parallel.hpp>
#include <lamina/measure/statistics.hpp>
#include <lamina/scene/transform.hpp>

#include <algorithm>
#include <unordered_map>

namespace lamina {
namespace {

// The piece of surface that a texel stands for.
struct Patch {
    vec3 position{0}; // lifted off the surface, so that its rays don't hit it
    vec3 normal{0};
    float width = 0;
    float off_triangle = 1.5f; // in texels. The nearest triangle wins, which also fills the gutters
    bool buried = false;       // inside another object, so its darkness must not spread

    bool is_used() const { return width > 0; }
};

// The weights of the corners for the triangle's point that is nearest to `point`.
vec3 nearest_in(const glm::mat3x2& corners, vec2 point) {
    const vec2 along = inverse(glm::mat2(corners[1] - corners[0], corners[2] - corners[0])) * (point - corners[0]);
    vec3 nearest(1 - along.x - along.y, along);
    if (all(greaterThanEqual(nearest, vec3(0)))) return nearest;
    nearest = {1, 0, 0};
    for (int from = 0; from < 3; ++from) {
        const vec2 edge = corners[(from + 1) % 3] - corners[from];
        const float share = glm::clamp(dot(point - corners[from], edge) / std::max(dot(edge, edge), 1e-12f), 0.f, 1.f);
        const vec3 on_edge = mix(mat3(1)[from], mat3(1)[(from + 1) % 3], share);
        if (distance(corners * on_edge, point) < distance(corners * nearest, point)) nearest = on_edge;
    }
    return nearest;
}

void add_patches(BasicImage<Patch>& patches, const Mesh& mesh, const mat4& world_from_object, float lift) {
    const mat3 normal_matrix = transpose(inverse(dmat3(world_from_object)));
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        glm::mat3x2 texels;
        mat3 positions;
        mat3 normals;
        for (int k = 0; k < 3; ++k) {
            const uint32_t vertex = mesh.indices[first + static_cast<size_t>(k)];
            texels[k] = mesh.lightmap_uvs[vertex] * vec2(patches.size);
            positions[k] = world_from_object * vec4(mesh.positions[vertex], 1);
            normals[k] = normal_matrix * mesh.normals[vertex];
        }
        const float width = distance(positions[0], positions[1]) / distance(texels[0], texels[1]);
        const ivec2 low = max(ivec2(min(min(texels[0], texels[1]), texels[2]) - 0.5f), 0);
        const ivec2 high = min(ivec2(max(max(texels[0], texels[1]), texels[2]) + 0.5f), patches.size - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const vec3 weights = nearest_in(texels, vec2(x, y) + 0.5f);
                const float off = distance(texels * weights, vec2(x, y) + 0.5f);
                const vec3 normal = normalize(normals * weights);
                const vec3 position =
                    positions * mix(weights, vec3(1.f / 3), 1e-3f); // not in the very corner of a room
                if (off < patches.at(x, y).off_triangle && is_finite(vec4(normal, width)))
                    patches.at(x, y) = {position + normal * std::max(lift, 0.1f * width), normal, width, off};
            }
        }
    }
}

// A cosine-weighted direction around z.
vec3 on_hemisphere(vec2 square_point) {
    const float angle = 2 * pi * square_point.y;
    return {std::sqrt(square_point.x) * vec2(std::cos(angle), std::sin(angle)), std::sqrt(1 - square_point.x)};
}

class Baker {
public:
    explicit Baker(const Frame& frame) : frame_(frame), rays_(frame), lift_(1e-4f * frame.scene_size()) {
        for (const Material& material : frame.scene.materials)
            colors_.emplace_back(mean_color(frame.scene, material));
    }

    float lift() const { return lift_; }

    // The falloff is that of shaders/common/lamps.glsl.
    vec3 direct(vec3 position, vec3 normal) const {
        vec3 sum(0);
        const auto add = [&](vec3 direction, float reach, vec3 illuminance, bool shadowed) {
            const float cosine = dot(normal, direction);
            if (cosine > 0 && illuminance != vec3(0) && !(shadowed && rays_.is_blocked(position, direction, reach)))
                sum += illuminance * cosine;
        };
        for (const Sun& sun : frame_.suns)
            add(sun.to_light, INFINITY, sun.color, sun.casts_shadows);
        for (int index = frame_.still_lamps.x; index < frame_.still_lamps.y; ++index) {
            const Lamp& lamp = frame_.lamps[static_cast<size_t>(index)];
            const float away = std::max(distance(lamp.position, position), lift_);
            const vec3 direction = (lamp.position - position) / away;
            const float window = std::max(1 - square(square(away) * lamp.inverse_range_squared), 0.f);
            const float cone = square(glm::clamp(dot(lamp.cone_axis, direction) + lamp.cone_offset, 0.f, 1.f));
            add(direction, away, lamp.color * (window * cone / square(away)), index < frame_.shadowed_lamps);
        }
        return sum;
    }

    // Over four points of the patch, which smooths the edges of shadows.
    vec3 direct(const Patch& patch) const {
        const mat3 axes = looking_along(-patch.normal);
        vec3 sum(0);
        for (const vec2 offset : {vec2(1, 3), vec2(3, -1), vec2(-1, -3), vec2(-3, 1)}) {
            const float spread = patch.off_triangle > 1e-3f ? 0 : patch.width / 8;
            sum += direct(patch.position + axes * vec3(offset * spread, 0), patch.normal);
        }
        return sum / 4.f;
    }

    vec4 bounced(Patch& patch, int samples, vec2 shift) const {
        const mat3 axes = looking_along(-patch.normal);
        vec4 sum(0);
        int from_inside = 0;
        for (int i = 0; i < samples; ++i) {
            const vec2 point = fract(vec2(float(i) / float(samples), float(i) * 0.618034f) + shift);
            const std::optional<RayScene::Hit> hit = rays_.cast(patch.position, axes * on_hemisphere(point));
            sum += hit ? vec4(sent_by(*hit, fract(point * 37.f)), 0) : vec4(0, 0, 0, 1);
            from_inside +=
                hit && hit->from_behind && !frame_.scene.materials[hit->object->material].double_sided ? 1 : 0;
        }
        patch.buried = 2 * from_inside > samples;
        return sum / static_cast<float>(samples);
    }

private:
    // Pi times the radiance that leaves a hit, which is taken to be matt.
    vec3 sent_by(const RayScene::Hit& hit, vec2 square_point) const {
        const Material& material = frame_.scene.materials[hit.object->material];
        const vec3 color = colors_[hit.object->material];
        if (material.shading == Shading::unlit) return pi * color * frame_.base_exposure;
        const vec3 position = hit.position + hit.normal * lift_;
        const vec3 skywards = mat3(looking_along(-hit.normal)) * on_hemisphere(square_point);
        const bool sees_sky = frame_.environment() != vec3(0) && !rays_.is_blocked(position, skywards, INFINITY);
        const vec3 glow = material.emission_map.image ? vec3(0) : material.emission * frame_.base_exposure;
        return pi * glow + color * (direct(position, hit.normal) + (sees_sky ? pi * frame_.environment() : vec3(0)));
    }

    const Frame& frame_;
    RayScene rays_;
    float lift_;
    std::vector<vec3> colors_;
};

// Blurs in space and not in the atlas, so that no seam shows where two charts meet. Patches are first pooled by the
// cell of a grid that they lie in and the way they face.
template <class Value>
class Blur {
public:
    Blur(const std::vector<Patch>& patches, const std::vector<Value>& values, float cell_size) : cell_size_(cell_size) {
        for (size_t i = 0; i < patches.size(); ++i) {
            const Patch& patch = patches[i];
            if (!patch.is_used() || patch.buried) continue;
            std::vector<Pool>& pools = cells_[key_of(patch.position, ivec3(0))];
            auto pool =
                std::ranges::find_if(pools, [&](const Pool& other) { return dot(other.normal, patch.normal) > 0.97f; });
            if (pool == pools.end()) pool = pools.insert(pool, {patch.normal});
            pool->position += (patch.position - pool->position) / ++pool->count;
            pool->sum += values[i];
        }
    }

    // The mean around a patch, over the surface that continues it.
    Value at(const Patch& patch, Value own) const {
        Value sum = own * 1e-6f;
        float total = 1e-6f;
        for (int k = 0; k < 27; ++k) {
            const auto cell = cells_.find(key_of(patch.position, ivec3(k % 3, k / 3 % 3, k / 9) - 1));
            if (cell == cells_.end()) continue;
            for (const Pool& pool : cell->second) {
                const vec3 offset = (pool.position - patch.position) / (1.5f * cell_size_);
                const float nearness = std::max(1 - dot(offset, offset) - 16 * square(dot(offset, patch.normal)), 0.f);
                const float weight = square(nearness * std::max(dot(pool.normal, patch.normal) - 0.8f, 0.f));
                sum += pool.sum * weight;
                total += pool.count * weight;
            }
        }
        return sum / total;
    }

private:
    struct Pool {
        vec3 normal;
        vec3 position{0};
        Value sum{0};
        float count = 0;
    };

    uint64_t key_of(vec3 position, ivec3 step) const {
        const glm::u64vec3 cell(glm::i64vec3(floor(position / cell_size_)) + glm::i64vec3(step));
        return cell.x + (cell.y << 21) + (cell.z << 42);
    }

    float cell_size_;
    std::unordered_map<uint64_t, std::vector<Pool>> cells_;
};

// With `only_buried`, it only gives buried texels the light around them.
template <class Value>
void blur(std::vector<Value>& values, const std::vector<Patch>& patches, float cell_size, bool only_buried) {
    const Blur blurred(patches, values, cell_size);
    parallel_for(values.size(), [&](size_t i) {
        if (patches[i].is_used() && (patches[i].buried || !only_buried)) values[i] = blurred.at(patches[i], values[i]);
    });
}

} // namespace

BakedLight bake_lightmap(const Frame& frame, int samples) {
    const Baker baker(frame);
    const ivec2 size(frame.scene.lightmap_size);
    BasicImage<Patch> patches{size, std::vector<Patch>(area(size))};
    for (const Object& object : frame.scene.objects)
        if (const Mesh& mesh = frame.scene.meshes[object.mesh]; !mesh.lightmap_uvs.empty())
            add_patches(patches, mesh, frame.world_from(object), baker.lift());

    BakedLight baked{std::vector(area(size), vec3(0)), std::vector(area(size), vec4(0)), frame.base_exposure};
    parallel_for(area(size), [&](size_t index) {
        Patch& patch = patches.pixels[index];
        if (!patch.is_used()) return;
        baked.direct[index] = baker.direct(patch);
        // Roberts's R2 sequence: neighbours get shifts that are far apart, so a blur leaves little noise.
        const dvec2 texel(index % size_t(size.x), index / size_t(size.x));
        baked.bounced[index] =
            baker.bounced(patch, samples, fract(glm::dmat2(0.7548777, 0.4142136, 0.5698403, 0.7320508) * texel));
    });
    std::vector<double> widths;
    for (const Patch& patch : patches.pixels)
        if (patch.is_used()) widths.push_back(patch.width);
    if (widths.empty()) return baked;
    const auto width = static_cast<float>(percentile(widths, 0.5));
    blur(baked.direct, patches.pixels, 2 * width, true);
    blur(baked.bounced, patches.pixels, 4 * width, false);
    blur(baked.bounced, patches.pixels, 3 * width, false);
    return baked;
}

} // namespace lamina
