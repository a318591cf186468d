#pragma once

#include "support/scratch.hpp"

#include <lamina/base/log.hpp>
#include <lamina/lamina.hpp>
#include <lamina/measure/statistics.hpp>

namespace lamina::test {

// For tests that draw. Any warning or driver error that a test doesn't expect fails it.
class WithContext : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(log::problem_count() - problems_before_, expected_problems); }

    int expected_problems = 0;

private:
    HeadlessContext context_;
    int problems_before_ = log::problem_count();
};

// The same, run once with `forward` and once with `deferred`.
class InBothPipelines : public WithContext, public testing::WithParamInterface<std::string> {
protected:
    Pipeline pipeline = load_pipeline(GetParam());
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define IN_BOTH_PIPELINES(Suite)                                                                                       \
    using Suite = InBothPipelines;                                                                                     \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("forward", "deferred"), [](const auto& run) { return run.param; })

// NOLINTEND(bugprone-macro-parentheses)

// All are checked for NaN, and drawn into garbage.
Image picture(Renderer& renderer, const Pipeline& pipeline, const Camera& camera, ivec2 size);
Image picture(Scene scene, const Pipeline& pipeline, ivec2 size = {320, 180});

// Radiance in the scene's units, or else the raw values of a resource.
FloatImage floats(Renderer& renderer, const Pipeline& pipeline, const Camera& camera, ivec2 size,
                  const std::string& resource = "");
FloatImage floats(Scene scene, const Pipeline& pipeline, ivec2 size = {320, 180}, const std::string& resource = "");

// A square from -1 to 1 in x and z, which fills a square picture taken from straight above, with -z at the top.
Scene seen_from_above(const Material& material);

// That all mesh steps of such a frame draw.
uint64_t triangles_drawn(Renderer& renderer, const Pipeline& pipeline, const Camera& camera, ivec2 size);

// Each pixel is the mean of a square of so many a side.
Image shrunk(const Image& large, int by);

vec3 center_of(const FloatImage& image);

// Exactly these passes, in this order.
Pipeline pipeline_of(std::initializer_list<const char*> passes);

// Adds an unlit shape.
Object& add_unlit(Scene& scene, Mesh mesh, vec3 color, const dmat4& world_from_object);

// Where a point shows, in pixels from the top left.
dvec2 projected(dvec3 point, const Camera& camera, ivec2 size);

// The middle of the pixels that `counts`, in the same terms.
dvec2 centroid(const FloatImage& image, const std::function<bool(vec4)>& counts);

// A pass made of a function.
void add_pass(Pipeline& pipeline, const std::string& name, Stage stage, std::function<void(Graph&)> record);

MATCHER_P2(IsNear, expected, tolerance,
           fmt::format("is within {} of {}, {}, {}", tolerance, expected[0], expected[1], expected[2])) {
    *result_listener << "it is " << +arg[0] << ", " << +arg[1] << ", " << +arg[2];
    return largest(abs(dvec3(arg) - dvec3(expected))) <= double(tolerance);
}

} // namespace lamina::test
