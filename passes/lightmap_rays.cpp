#include "lightmap_rays.hpp"

#include <lamina/base/error.hpp>

#if EMBREE_MAJOR_VERSION >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace lamina {
namespace {

#if EMBREE_MAJOR_VERSION < 4
// Embree 4's calls, in terms of Embree 3's.
// NOLINTBEGIN(readability-identifier-naming)
void rtcIntersect1(RTCScene scene, RTCRayHit* ray) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    ::rtcIntersect1(scene, &context, ray);
}

void rtcOccluded1(RTCScene scene, RTCRay* ray) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    ::rtcOccluded1(scene, &context, ray);
}
// NOLINTEND(readability-identifier-naming)
#endif

RTCRay ray_of(vec3 from, vec3 direction, float distance) {
    return {from.x, from.y, from.z, 0, direction.x, direction.y, direction.z, 0, distance, ~0U, 0, 0};
}

// What is cut out or see-through counts as whole or as absent, by its mean. What moves leaves no trace in a bake.
bool is_solid(const Scene& scene, const Object& object) {
    const Material& material = scene.materials[object.material];
    const Mesh& mesh = scene.meshes[object.mesh];
    if (object.mount || mesh.topology != Topology::triangles || mesh.indices.empty()) return false;
    if (material.alpha_mode == AlphaMode::mask) return mean_color(scene, material).a >= material.alpha_cutoff;
    const vec4 color = mean_color(scene, material);
    const float passing = material.transmits() ? material.transmission * (1 - material.metallic) * color.g : 0;
    return (1 - passing) * (material.alpha_mode == AlphaMode::blend ? color.a : 1) >= 0.5f;
}

template <class Item>
Item* new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t triples) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, 3 * sizeof(float), triples);
    if (buffer == nullptr) throw Error("there is no memory left for casting rays");
    return static_cast<Item*>(buffer);
}

} // namespace

vec4 mean_color(const Scene& scene, const Material& material) {
    const std::optional<size_t> image = material.base_color_map.image;
    return material.base_color * (image ? convertSRGBToLinear(mean_of(scene.images[*image])) : vec4(1));
}

struct RayScene::Handles {
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene{rtcNewScene(device.get()), rtcReleaseScene};
};

RayScene::RayScene(const Frame& frame) : frame_(frame), handles_(std::make_unique<Handles>()) {
    if (!handles_->scene) throw Error("Embree, which casts the rays, doesn't run on this processor");
    for (unsigned index = 0; index < frame.scene.objects.size(); ++index) {
        const Object& object = frame.scene.objects[index];
        if (!is_solid(frame.scene, object)) continue;
        const Mesh& mesh = frame.scene.meshes[object.mesh];
        const mat4 world_from_object = frame.world_from(object);
        RTCGeometry geometry = rtcNewGeometry(handles_->device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcAttachGeometryByID(handles_->scene.get(), geometry, index);
        rtcReleaseGeometry(geometry); // the scene holds it
        std::ranges::transform(
            mesh.positions,
            new_buffer<vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions.size()),
            [&](vec3 position) { return vec3(world_from_object * vec4(position, 1)); });
        std::ranges::copy(mesh.indices, new_buffer<uint32_t>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3,
                                                             mesh.indices.size() / 3));
        rtcCommitGeometry(geometry);
    }
    rtcCommitScene(handles_->scene.get());
}

RayScene::~RayScene() = default;

std::optional<RayScene::Hit> RayScene::cast(vec3 from, vec3 direction) const {
    RTCRayHit found{.ray = ray_of(from, direction, INFINITY), .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(handles_->scene.get(), &found);
    if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    const Object& object = frame_.scene.objects[found.hit.geomID];
    const vec3 normal = normalize(dvec3(found.hit.Ng_x, found.hit.Ng_y, found.hit.Ng_z));
    const bool along = dot(normal, direction) > 0;
    const bool mirrored = determinant(dmat3(object.world_from_object)) < 0;
    return Hit{&object, from + direction * found.ray.tfar, along ? -normal : normal, along != mirrored};
}

bool RayScene::is_blocked(vec3 from, vec3 direction, float distance) const {
    RTCRay ray = ray_of(from, direction, distance);
    rtcOccluded1(handles_->scene.get(), &ray);
    return ray.tfar < 0;
}

} // namespace lamina
