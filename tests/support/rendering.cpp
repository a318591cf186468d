#include "support/rendering.hpp"

namespace lamina::test {

Image picture(Renderer& renderer, const Pipeline& pipeline, const Camera& camera, ivec2 size) {
    return read_image(renderer.draw(pipeline, {.camera = camera, .size = size, .checked = true}));
}

Image picture(Scene scene, const Pipeline& pipeline, ivec2 size) {
    const Camera camera = scene.cameras.at(0);
    pipeline.prepare(scene);
    Renderer renderer(std::move(scene));
    return picture(renderer, pipeline, camera, size);
}

FloatImage floats(Renderer& renderer, const Pipeline& pipeline, const Camera& camera, ivec2 size,
                  const std::string& resource) {
    return read_float_image(
        renderer.draw(pipeline, {.camera = camera, .size = size, .output = {true, resource}, .checked = true}));
}

FloatImage floats(Scene scene, const Pipeline& pipeline, ivec2 size, const std::string& resource) {
    const Camera camera = scene.cameras.at(0);
    pipeline.prepare(scene);
    Renderer renderer(std::move(scene));
    return floats(renderer, pipeline, camera, size, resource);
}

Scene seen_from_above(const Material& material) {
    Scene scene{.cameras = {{.eye = {0, 3, 0}, .up = {0, 0, -1}, .orthographic_height = 2}}};
    scene.add(scene.add(shapes::plane()), scene.add(material), dmat4(1));
    return scene;
}

uint64_t triangles_drawn(Renderer& renderer, const Pipeline& pipeline, const Camera& camera, ivec2 size) {
    read_image(renderer.draw(pipeline, {.camera = camera, .size = size, .timed = true, .counted = true}));
    uint64_t sum = 0;
    for (const StepCost& cost : renderer.step_costs())
        if (cost.step != SIZE_MAX && renderer.layouts()[renderer.plan().steps[cost.step].step].kind == StepKind::meshes)
            sum += cost.primitives;
    return sum;
}

Image shrunk(const Image& large, int by) {
    Image small{large.size / by, std::vector<glm::u8vec4>(area(large.size / by))};
    for (int y = 0; y < small.size.y; ++y) {
        for (int x = 0; x < small.size.x; ++x) {
            ivec4 sum(by * by / 2);
            for (int i = 0; i < by * by; ++i)
                sum += ivec4(large.at(x * by + i % by, y * by + i / by));
            small.at(x, y) = sum / (by * by);
        }
    }
    return small;
}

vec3 center_of(const FloatImage& image) {
    return image.at(image.size.x / 2, image.size.y / 2);
}

Pipeline pipeline_of(std::initializer_list<const char*> passes) {
    Pipeline pipeline;
    for (const char* pass : passes)
        pipeline.append(pass_type(pass));
    return pipeline;
}

Object& add_unlit(Scene& scene, Mesh mesh, vec3 color, const dmat4& world_from_object) {
    const size_t material = scene.add({.shading = Shading::unlit, .base_color = {color, 1}, .double_sided = true});
    scene.add(scene.add(std::move(mesh)), material, world_from_object);
    return scene.objects.back();
}

dvec2 projected(dvec3 point, const Camera& camera, ivec2 size) {
    const dvec3 seen = (point - camera.eye) * looking_along(camera.target - camera.eye, camera.up);
    const double height = camera.orthographic_height > 0 ? camera.orthographic_height
                                                         : -2 * seen.z * std::tan(glm::radians(camera.fov) / 2);
    return dvec2(size) / 2.0 + dvec2(seen.x, -seen.y) * (size.y / height);
}

dvec2 centroid(const FloatImage& image, const std::function<bool(vec4)>& counts) {
    dvec3 sum(0);
    for (int y = 0; y < image.size.y; ++y)
        for (int x = 0; x < image.size.x; ++x)
            if (counts(image.at(x, y))) sum += dvec3(x + 0.5, y + 0.5, 1);
    return dvec2(sum) / sum.z;
}

void add_pass(Pipeline& pipeline, const std::string& name, Stage stage, std::function<void(Graph&)> record) {
    struct FromFunction : Pass {
        std::function<void(Graph&)> function;
        void record(Graph& graph) override { function(graph); }
    };
    auto pass = std::make_unique<FromFunction>();
    pass->function = std::move(record);
    const auto later =
        std::ranges::find_if(pipeline.slots, [&](const Pipeline::Slot& slot) { return slot.stage > stage; });
    pipeline.slots.insert(later, {name, stage, "", std::move(pass)});
}

} // namespace lamina::test
