#include "support/rendering.hpp"

#include <lamina/app/workbench/camera_controls.hpp>

namespace lamina::test {
namespace {

Camera after(const Input& input) {
    Camera camera{.eye = {0, 0, 10}, .target = {0, 0, 0}};
    steer(camera, input, 0.5, 100);
    return camera;
}

TEST(CameraControls, KeysFlyTheWayTheCameraLooks) {
    EXPECT_THAT(after({.held = {'W'}}).eye, IsNear(dvec3(0, 0, 4), 1e-9));
    EXPECT_THAT(after({.held = {'D', 'E'}}).target, IsNear(dvec3(6, 6, 0), 1e-9));
}

TEST(CameraControls, LookingKeepsTheEyeAndOrbitingKeepsTheTarget) {
    const Camera looked = after({.right_drag = {0.1f, 0.1f}});
    EXPECT_THAT(looked.eye, IsNear(dvec3(0, 0, 10), 1e-9));
    EXPECT_TRUE(looked.target.x > 0 && looked.target.y < 0);
    const Camera orbited = after({.left_drag = {0.1f, 9}});
    EXPECT_THAT(orbited.target, IsNear(dvec3(0), 1e-9));
    EXPECT_NEAR(length(orbited.eye), 10, 1e-9);
    EXPECT_TRUE(orbited.eye.x < 0 && orbited.eye.y > 9.9 && orbited.eye.z > 0); // short of the pole
}

} // namespace
} // namespace lamina::test
