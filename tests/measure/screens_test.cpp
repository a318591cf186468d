#include "support/rendering.hpp"

#include <lamina/scene/staging.hpp>

namespace lamina::test {
namespace {

using Screens = WithContext;

TEST_F(Screens, EachAddsALayerToEveryPixelAndHidesLittle) {
    constexpr ivec2 size(160, 160);
    for (const double orthographic_height : {0, 1}) {
        Scene scene = seen_from_above({.shading = Shading::unlit, .base_color = {0, 0, 1, 1}});
        scene.cameras = {{.eye = {0.2, 3, 0.1}, .fov = 15, .orthographic_height = orthographic_height}};
        add_screens(scene, scene.cameras[0], 1, 3);
        Pipeline pipeline = pipeline_of({"forward", "overdraw"});
        const auto blue = std::ranges::count_if(floats(scene, pipeline, size).pixels,
                                                [](vec4 pixel) { return pixel.r == 0 && pixel.b > 0.5f; });
        EXPECT_GT(blue, 0.6 * size.x * size.y);
        EXPECT_LT(blue, 0.9 * size.x * size.y);

        scene.materials.back().alpha_mode = AlphaMode::opaque; // so that the holes count
        pipeline.set("overdraw.count", "all");
        EXPECT_THAT(floats(scene, pipeline, size, "overdraw").pixels, testing::Each(testing::Field(&vec4::x, 4)));
    }
}

} // namespace
} // namespace lamina::test
