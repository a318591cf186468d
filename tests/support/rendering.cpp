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

vec3 center_of(const FloatImage& image) {
    return image.at(image.size.x / 2, image.size.y / 2);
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
