#include "support/ray_caster.hpp"
#include "support/rendering.hpp"

#include <lamina/io/environment.hpp>

namespace lamina::test {
namespace {

IN_EACH_RENDERER(Environment);

dvec3 color_of(dvec3 direction) {
    return direction * 0.5 + 0.5;
}

// Painted pixel by pixel from the documented layout, without lamina's own mapping.
FloatImage coloured_by_direction() {
    FloatImage image{{256, 128}, {}};
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 256; ++x) {
            const double longitude = (x + 0.5 - 128) / 128 * pi;
            const double latitude = (64 - y - 0.5) / 128 * pi;
            image.pixels.emplace_back(
                color_of({cos(longitude) * cos(latitude), sin(latitude), sin(longitude) * cos(latitude)}), 1);
        }
    }
    return image;
}

// Checks a ball in the coloured panorama, away from its rim, and the sky around it.
void expect_ball(const Pipeline& pipeline, const Material& material, double tolerance,
                 const std::function<dvec3(const Hit&)>& expected) {
    for (const dvec3 eye : {dvec3(3, 1, 2), dvec3(-1, -3, -2)}) {
        const World world{.solids = {{true, dvec3(0), dvec3(1), material}}, .camera = {.eye = eye, .fov = 60}};
        Scene scene = world.scene();
        scene.environment = vec3(1);
        scene.panorama = std::make_shared<Panorama>(coloured_by_direction());
        const FloatImage drawn = floats(scene, pipeline, {120, 120});
        const auto hits = world.hits(drawn.size);
        const dmat3 axes = looking_along(-eye);
        for (int i = 0; i < 120 * 120; ++i) {
            const ivec2 pixel(i % 120, i / 120);
            const std::optional<Hit>& hit = hits.at(pixel.x, pixel.y);
            const dvec3 ray = normalize(axes * dvec3((pixel.x - 59.5) / 60, (59.5 - pixel.y) / 60, -std::sqrt(3.0)));
            if (hit && dot(hit->normal, hit->to_eye) > 0.7) {
                ASSERT_THAT(drawn.at(pixel.x, pixel.y), IsNear(expected(*hit), tolerance));
            } else if (!hit) {
                ASSERT_THAT(drawn.at(pixel.x, pixel.y), IsNear(color_of(ray), 0.01));
            }
        }
    }
}

TEST_P(Environment, APanoramaShowsAsSkyAndInAMirrorBall) {
    expect_ball(pipeline, {.base_color = vec4(1), .metallic = 1, .roughness = 0}, 0.015,
                [](const Hit& hit) { return color_of(reflect(-hit.to_eye, hit.normal)); });
}

// The cosine-weighted mean of the direction over a hemisphere is two thirds of its normal.
TEST_P(Environment, AMattBallShowsTheIrradiance) {
    expect_ball(pipeline, {.shading = Shading::phong, .base_color = vec4(1)}, 0.015,
                [](const Hit& hit) { return color_of(hit.normal * 2.0 / 3.0); });
}

// At a roughness of 1, GGX weighs all half vectors alike, which makes the lobe n.l / (n.l + n.v). Only its
// brightness is looked up for that lobe, and its hue for a cosine.
TEST_P(Environment, TheRoughestMetalShowsTheMeanOverItsLobe) {
    expect_ball(pipeline, {.base_color = vec4(1), .metallic = 1, .roughness = 1}, 0.045, [](const Hit& hit) {
        const double n_dot_v = dot(hit.normal, hit.to_eye);
        const double weight = 1 - n_dot_v * std::log(1 + 1 / n_dot_v);
        return color_of(hit.normal * (0.5 / weight - n_dot_v));
    });
}

TEST_P(Environment, AGlassBallBendsItBySnellsLaw) {
    expect_ball(pipeline, {.base_color = vec4(1), .roughness = 0, .transmission = 1, .ior = 1.4f, .thickness = 2},
                0.025, [](const Hit& hit) {
                    const dvec3 inside = refract(-hit.to_eye, hit.normal, 1 / 1.4);
                    const dvec3 exit = hit.position - 2 * dot(hit.position, inside) * inside;
                    return mix(color_of(refract(inside, -exit, 1.4)), color_of(reflect(-hit.to_eye, hit.normal)), 0.04);
                });
}

TEST_P(Environment, ASunBeyondTheRangeOfHalfFloatsKeepsItsEnergy) {
    FloatImage image{{512, 256}, std::vector(area({512, 256}), vec4(0.01f))};
    for (int i = 0; i < 4; ++i)
        image.at(300 + i % 2, 63 + i / 2) = vec4(1e6f); // 45 degrees up
    Scene scene = seen_from_above({.shading = Shading::phong, .base_color = vec4(1)});
    scene.environment = vec3(1);
    scene.panorama = std::make_shared<Panorama>(image);
    const double irradiance = 4e6 * square(pi / 256) * 0.5; // solid angle and cosine each have a factor sin 45
    EXPECT_NEAR(center_of(floats(scene, pipeline, {9, 9})).r * pi / irradiance, 1, 0.08);
}

TEST(Panoramas, SixFacesLieAsInAnOpenGlCubemap) {
    const Scratch scratch;
    const std::array<const char*, 6> names{"sky_PX.png", "negx.png", "Top.png", "ny.png", "a front.png", "nz.png"};
    for (uint8_t face = 0; face < 6; ++face) {
        Image image{{16, 16}, std::vector(256, glm::u8vec4(0, 0, 40 * face, 255))};
        for (int i = 0; i < 256; ++i)
            image.pixels[size_t(i)] +=
                glm::u8vec4(i % 16 < 8 ? 255 : 0, i < 128 ? 255 : 0, 0, 0); // red on the left, green on top
        save_image(scratch / names[face], image);
    }
    const FloatImage panorama = load_panorama(scratch / "").image;
    const auto blue = [](int face) { return std::pow((40.0 * face / 255 + 0.055) / 1.055, 2.4); };
    EXPECT_THAT(panorama.at(34, 13), IsNear(vec3(1, 1, 0), 0.002));       // +X, towards +Z and up
    EXPECT_THAT(panorama.at(45, 18), IsNear(vec3(0, 0, blue(4)), 0.002)); // +Z, towards +X and down
    EXPECT_THAT(panorama.at(8, 3), IsNear(vec3(1, 1, blue(2)), 0.002));   // +Y, towards -X and -Z
    std::filesystem::remove(scratch / "nz.png");
    EXPECT_THAT(error_of([&] { load_panorama(scratch / ""); }), HasSubstr("no file's name ends in nz or negz or back"));
}

TEST(Panoramas, AnHdrFileIsReadWholeOrRefused) {
    const Scratch scratch;
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 8\n";
    std::string flat = header;
    std::string in_runs = header;
    for (int line = 0; line < 4; ++line) {
        for (int x = 0; x < 8; ++x)
            flat += "\x80\x40\x20\x82";
        in_runs += std::string("\x02\x02\x00\x08\x88\x80\x88\x40\x84\x20\x04    \x88\x82", 17);
    }
    for (const std::string& whole : {flat, in_runs}) {
        EXPECT_THAT(load_panorama(scratch.write("a.HDR", whole)).mean, IsNear(vec3(2, 1, 0.5f), 1e-5));
        for (size_t length = 0; length < whole.size(); ++length)
            EXPECT_THAT(error_of([&] { load_panorama(scratch.write("a.HDR", whole.substr(0, length))); }),
                        HasSubstr("a.HDR: "))
                << length;
    }
    save_image(scratch / "photo.png", {{1, 1}, {glm::u8vec4(9)}});
    EXPECT_THAT(error_of([&] { load_panorama(scratch / "photo.png"); }),
                HasSubstr("twice as wide as it is high, not 1x1"));
}

} // namespace
} // namespace lamina::test
