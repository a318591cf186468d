#include "support/rendering.hpp"

namespace lamina::test {
namespace {

using Textures = WithContext;

TEST_F(Textures, EveryKindKeepsItsSlicesApart) {
    for (const gl::TextureKind kind : {gl::TextureKind::array, gl::TextureKind::cube, gl::TextureKind::volume}) {
        gl::Texture texture({Format::RGBA16F, {4, 4}, kind, 6, 2});
        texture.upload(std::vector(16, vec4(1)), {.layer = 5});
        texture.clear(vec4(2), {.layer = 2, .level = 1});
        gl::Framebuffer({&texture}, nullptr, {.layer = 1}).clear_color(vec4(3));
        EXPECT_EQ(texture.read_floats({.layer = 5}), std::vector(16, vec4(1)));
        EXPECT_EQ(texture.read_floats({.layer = 2, .level = 1}), std::vector(4, vec4(2)));
        EXPECT_EQ(texture.read_floats({.layer = 1}), std::vector(16, vec4(3)));
    }
}

TEST_F(Textures, MipsOfSrgbAreAveragedInLinearLight) {
    gl::Texture texture({.format = Format::SRGB8_A8, .size = {2, 1}, .levels = 2});
    texture.upload(std::vector{glm::u8vec4(0), glm::u8vec4(255)});
    texture.generate_mips();
    EXPECT_NEAR(texture.read_bytes({.level = 1})[0].r, 188, 1);
}

TEST_F(Textures, AMoveHandsOverTheObject) {
    static_assert(!std::is_copy_constructible_v<gl::Texture> && !std::is_copy_constructible_v<gl::Program>);
    std::optional<gl::Texture> first(std::in_place, gl::TextureShape{Format::R32F});
    first->clear(vec4(7));
    const gl::Texture second = std::move(*first);
    first.reset();
    EXPECT_EQ(second.read_floats()[0].r, 7);
}

TEST_F(Textures, MisuseGetsASentence) {
    EXPECT_THAT(error_of([] { gl::Texture({Format::R8, {0, 4}}); }), HasSubstr("0x4 is outside this driver's range"));
    gl::Texture small({Format::RGBA8, {2, 2}});
    const gl::Texture large({Format::RGBA8, {4, 4}});
    EXPECT_EQ(error_of([&] { small.upload(std::vector(3, vec4(0))); }), "3 pixels don't fill a texture of 2x2");
    EXPECT_THAT(error_of([&] {
                    gl::Framebuffer({&small, &large});
                }),
                HasSubstr("2x2 and 4x4 cannot be drawn into together"));
}

} // namespace
} // namespace lamina::test
