// lamina as a library: builds a scene in code, draws it without a display, and reads the pixels.
#include <lamina/lamina.hpp>

int main() try {
    using namespace lamina;
    const HeadlessContext context;

    Scene scene{.lights = {daylight_sun()}, .environment = vec3(1), .panorama = daylight_sky()};
    const Material red{.base_color = {0.8f, 0.05f, 0.05f, 1}, .roughness = 0.3f};
    scene.add(scene.add(shapes::sphere()), scene.add(red), place({0, 1, 0}));
    scene.add(scene.add(shapes::plane()), scene.add(Material{}), place({0, 0, 0}, dvec3(20)));

    Renderer renderer(std::move(scene));
    const Shot shot{.camera = {.eye = {0, 2, 5}, .target = {0, 1, 0}}, .size = {640, 360}};
    const Image image = read_image(renderer.draw(load_pipeline("deferred"), shot));

    const ivec4 middle = image.at(320, 180);
    fmt::print("{} {} {}\n", middle.r, middle.g, middle.b);
    save_image("ball.png", image);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
