#include <lamina/gl/driver.hpp>
#include <lamina/gl/sampler.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <array>

namespace lamina::gl {
namespace {

unsigned create_sampler() {
    unsigned id = 0;
    glCreateSamplers(1, &id);
    return id;
}

int filter_of(Filter filter, MipFilter mips) {
    constexpr std::array nearest{GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR};
    constexpr std::array linear{GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR};
    return (filter == Filter::nearest ? nearest : linear)[static_cast<size_t>(mips)];
}

int wrap_of(Wrap wrap) {
    return std::array{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT}[static_cast<size_t>(wrap)];
}

} // namespace

Sampler::Sampler(const Sampling& sampling) : Object(create_sampler(), [](unsigned id) { glDeleteSamplers(1, &id); }) {
    glSamplerParameteri(id(), GL_TEXTURE_MAG_FILTER, filter_of(sampling.magnify, MipFilter::none));
    glSamplerParameteri(id(), GL_TEXTURE_MIN_FILTER, filter_of(sampling.minify, sampling.mips));
    glSamplerParameteri(id(), GL_TEXTURE_WRAP_S, wrap_of(sampling.wrap_u));
    glSamplerParameteri(id(), GL_TEXTURE_WRAP_T, wrap_of(sampling.wrap_v));
    glSamplerParameteri(id(), GL_TEXTURE_WRAP_R, wrap_of(sampling.wrap_v));
    if (const int anisotropy = std::min(sampling.anisotropy, driver().max_anisotropy); anisotropy > 1)
        glSamplerParameteri(id(), GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    if (sampling.compare) {
        glSamplerParameteri(id(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(id(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
}

} // namespace lamina::gl
