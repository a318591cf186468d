#pragma once

#include <lamina/gl/texture.hpp>

namespace lamina::gl {

// The textures that draws go into. They must outlive it.
class Framebuffer : public Object {
public:
    // `colors[i]` takes the fragment shader's output i. All are attached at the same layer and level.
    explicit Framebuffer(const std::vector<const Texture*>& colors, const Texture* depth = nullptr, Slice slice = {});

    // The window's own pixels.
    static Framebuffer window(ivec2 size) { return {Object(0, nullptr), size}; }

    // Sends the draws that follow here, with a viewport that covers it.
    void bind() const;

    // Both ignore the write masks and the scissor that a draw left behind.
    void clear_color(vec4 value, int index = 0) const;
    void clear_depth(float value) const; // and a stencil to 0

    // Copies the first colour target into `target`, scaled to fit it, from the share `left` of the width on.
    void copy_to(const Framebuffer& target, float left = 0) const;

    ivec2 size() const { return size_; }

private:
    Framebuffer(Object object, ivec2 size) : Object(std::move(object)), size_(size) {}

    ivec2 size_{0};
    std::vector<Format> formats_;
};

} // namespace lamina::gl
