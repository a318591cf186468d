#include <lamina/base/error.hpp>
#include <lamina/gl/framebuffer.hpp>

#include <glad/gl.h>

namespace lamina::gl {
namespace {

unsigned create_framebuffer() {
    unsigned id = 0;
    glCreateFramebuffers(1, &id);
    return id;
}

} // namespace

Framebuffer::Framebuffer(const std::vector<const Texture*>& colors, const Texture* depth, Slice slice)
    : Object(create_framebuffer(), [](unsigned id) { glDeleteFramebuffers(1, &id); }) {
    const auto attach = [&](GLenum point, const Texture& texture) {
        const ivec2 size = texture.shape().size_at(slice.level);
        if (size_ != ivec2(0) && size_ != size)
            throw Error("targets of {}x{} and {}x{} cannot be drawn into together", size_.x, size_.y, size.x, size.y);
        size_ = size;
        if (texture.shape().kind == TextureKind::flat)
            glNamedFramebufferTexture(id(), point, texture.id(), slice.level);
        else
            glNamedFramebufferTextureLayer(id(), point, texture.id(), slice.level, slice.layer);
    };
    std::vector<GLenum> points;
    for (const Texture* color : colors) {
        points.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(points.size()));
        formats_.push_back(color->shape().format);
        attach(points.back(), *color);
    }
    if (depth != nullptr)
        attach(depth->shape().format == Format::Depth32FStencil8 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
               *depth);
    glNamedFramebufferDrawBuffers(id(), count_of(points), points.data());
    if (const GLenum status = glCheckNamedFramebufferStatus(id(), GL_DRAW_FRAMEBUFFER);
        status != GL_FRAMEBUFFER_COMPLETE)
        throw Error("the driver cannot draw into these targets (status {:#x})", status);
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, id());
    glViewport(0, 0, size_.x, size_.y);
}

void Framebuffer::clear_color(vec4 value, int index) const {
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (id() != 0 && info(formats_.at(static_cast<size_t>(index))).encoding == Encoding::integer)
        glClearNamedFramebufferuiv(id(), GL_COLOR, index, &glm::uvec4(value)[0]);
    else
        glClearNamedFramebufferfv(id(), GL_COLOR, index, &value.x);
}

void Framebuffer::clear_depth(float value) const {
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearNamedFramebufferfi(id(), GL_DEPTH_STENCIL, 0, value, 0);
}

void Framebuffer::copy_to(const Framebuffer& target, float left) const {
    glEnable(GL_SCISSOR_TEST);
    glScissor(static_cast<int>(left * static_cast<float>(target.size_.x)), 0, target.size_.x, target.size_.y);
    glDisable(GL_FRAMEBUFFER_SRGB); // copies the stored values, so that nothing is encoded twice
    glBlitNamedFramebuffer(id(), target.id(), 0, 0, size_.x, size_.y, 0, 0, target.size_.x, target.size_.y,
                           GL_COLOR_BUFFER_BIT, size_ == target.size_ ? GL_NEAREST : GL_LINEAR);
}

} // namespace lamina::gl
