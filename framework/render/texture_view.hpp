#pragma once

#include <lamina/gl/framebuffer.hpp>
#include <lamina/render/shaders.hpp>

// Making any texture visible, with shaders/common/show.frag.
namespace lamina {

struct Look {
    enum class As { stored, light, direction, distance, ids };
    As as = As::stored;
    vec2 range{0, 1}; // the values that become black and white
    int channel = -1; // the only one to show, in grey
    int level = 0;
    int sample = 0;       // of a multisampled texture
    bool flipped = false; // images from files, and a cube's faces, are stored from the top down
    bool keeps_alpha = false;
};

// What suits a resource of that name and shape.
Look usual_look(const std::string& resource, const gl::TextureShape& shape);

// From the lowest to the highest value in the first level, but for the far plane in a depth texture.
vec2 range_of(const gl::Texture& texture, int channel = -1);

gl::Defines show_defines(const gl::TextureShape& shape, const Look& look);
gl::Uniforms show_uniforms(const Look& look);

// What Look::As::distance needs to know of the frame.
gl::Uniforms depth_uniforms(const Frame& frame);

// Draws textures outside any graph. Layers stand side by side, and a cube becomes a panorama.
class TextureViewer {
public:
    void draw(const gl::Texture& source, const Look& look, const gl::Uniforms& of_depth, const gl::Texture& target);

    // What draw() shows of such a texture, in its own pixels.
    static ivec2 size_of(const gl::TextureShape& shape);

private:
    std::map<gl::Defines, gl::Program> programs_;
};

} // namespace lamina
