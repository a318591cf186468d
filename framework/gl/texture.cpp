#include <lamina/base/error.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/gl/texture.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <bit>

namespace lamina::gl {
namespace {

Object create(GLenum target) {
    unsigned id = 0;
    glCreateTextures(target, 1, &id);
    return {id, [](unsigned name) { glDeleteTextures(1, &name); }};
}

GLenum target_of(const TextureShape& shape) {
    constexpr std::array<GLenum, 4> targets{GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D};
    return shape.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : targets[static_cast<size_t>(shape.kind)];
}

} // namespace

size_t TextureShape::bytes() const {
    size_t total = 0;
    for (int level = 0; level < levels; ++level)
        total += area(size_at(level)) * static_cast<size_t>(layers_at(level) * samples * info(format).bytes);
    return total;
}

std::string TextureShape::text() const {
    std::string words = fmt::format("{} {}x{}", info(format).name, size.x, size.y);
    if (kind == TextureKind::cube) words += " cube";
    if (kind == TextureKind::volume) words += fmt::format("x{}", layers);
    if (kind == TextureKind::array) words += fmt::format(", {} layer{}", layers, layers > 1 ? "s" : "");
    if (levels > 1) words += fmt::format(", {} levels", levels);
    if (samples > 1) words += fmt::format(", {} samples", samples);
    return words;
}

int mip_count(ivec2 size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
}

Texture::Texture(const TextureShape& shape) : Object(create(target_of(shape))), shape_(shape) {
    const int limit = driver().max_texture_size;
    if (std::min(shape.size.x, shape.size.y) < 1 || std::max(shape.size.x, shape.size.y) > limit)
        throw Error("a texture of {}x{} is outside this driver's range of 1 to {}", shape.size.x, shape.size.y, limit);
    const GLenum format = info(shape.format).internal_format;
    if (shape.samples > driver().max_samples)
        throw Error("this driver has at most {} samples a pixel, not {}", driver().max_samples, shape.samples);
    if (shape.samples > 1)
        glTextureStorage2DMultisample(id(), shape.samples, format, shape.size.x, shape.size.y, GL_TRUE);
    else if (shape.kind == TextureKind::flat || shape.kind == TextureKind::cube)
        glTextureStorage2D(id(), shape.levels, format, shape.size.x, shape.size.y);
    else
        glTextureStorage3D(id(), shape.levels, format, shape.size.x, shape.size.y, shape.layers);
    int allocated = 0;
    glGetTextureParameteriv(id(), GL_TEXTURE_IMMUTABLE_FORMAT, &allocated);
    if (allocated == GL_FALSE) throw Error("the driver has no room for a texture of {} MB", shape.bytes() >> 20);
}

Texture::Texture(const Buffer& buffer, Format format) : Object(create(GL_TEXTURE_BUFFER)), shape_{.format = format} {
    glTextureBuffer(id(), info(format).internal_format, buffer.id());
}

void Texture::upload(std::span<const glm::u8vec4> pixels, Slice slice) {
    upload(pixels.data(), pixels.size(), GL_RGBA, GL_UNSIGNED_BYTE, slice);
}

void Texture::upload(std::span<const vec4> pixels, Slice slice) {
    upload(pixels.data(), pixels.size(), GL_RGBA, GL_FLOAT, slice);
}

void Texture::upload(std::span<const uint16_t> reds, Slice slice) {
    upload(reds.data(), reds.size(), GL_RED, GL_UNSIGNED_SHORT, slice);
}

void Texture::upload(const void* pixels, size_t count, unsigned layout, unsigned type, Slice slice) {
    const ivec2 size = shape_.size_at(slice.level);
    if (count != area(size)) throw Error("{} pixels don't fill a texture of {}x{}", count, size.x, size.y);
    if (shape_.kind == TextureKind::flat)
        glTextureSubImage2D(id(), slice.level, 0, 0, size.x, size.y, layout, type, pixels);
    else
        glTextureSubImage3D(id(), slice.level, 0, 0, slice.layer, size.x, size.y, 1, layout, type, pixels);
}

template <class Pixel>
std::vector<Pixel> Texture::read(unsigned layout, unsigned type, Slice slice) const {
    const ivec2 size = shape_.size_at(slice.level);
    std::vector<Pixel> pixels(area(size));
    glGetTextureSubImage(id(), slice.level, 0, 0, slice.layer, size.x, size.y, 1, layout, type,
                         static_cast<GLsizei>(pixels.size() * sizeof(Pixel)), pixels.data());
    return pixels;
}

std::vector<glm::u8vec4> Texture::read_bytes(Slice slice) const {
    return read<glm::u8vec4>(GL_RGBA, GL_UNSIGNED_BYTE, slice);
}

std::vector<vec4> Texture::read_floats(Slice slice) const {
    const Encoding encoding = info(shape_.format).encoding;
    if (encoding == Encoding::integer) {
        const std::vector<glm::uvec4> integers = read<glm::uvec4>(GL_RGBA_INTEGER, GL_UNSIGNED_INT, slice);
        return {integers.begin(), integers.end()};
    }
    if (encoding != Encoding::depth) return read<vec4>(GL_RGBA, GL_FLOAT, slice);
    const std::vector<float> depths = read<float>(GL_DEPTH_COMPONENT, GL_FLOAT, slice);
    std::vector<vec4> pixels(depths.size());
    std::ranges::transform(depths, pixels.begin(), [](float depth) { return vec4(depth, 0, 0, 1); });
    return pixels;
}

dvec4 Texture::read_texel(ivec2 texel, Slice slice) const {
    const auto read_as = [&](auto value, GLenum layout, GLenum type) {
        glGetTextureSubImage(id(), slice.level, texel.x, texel.y, slice.layer, 1, 1, 1, layout, type, sizeof value,
                             &value);
        return dvec4(value);
    };
    const Encoding encoding = info(shape_.format).encoding;
    if (encoding == Encoding::integer) return read_as(glm::uvec4(0), GL_RGBA_INTEGER, GL_UNSIGNED_INT);
    return read_as(vec4(0), encoding == Encoding::depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT);
}

Texture Texture::copy() const {
    Texture copy(shape_);
    for (int level = 0; level < shape_.levels; ++level) {
        const ivec2 size = shape_.size_at(level);
        glCopyImageSubData(id(), target_of(shape_), level, 0, 0, 0, copy.id(), target_of(shape_), level, 0, 0, 0,
                           size.x, size.y, shape_.layers_at(level));
    }
    return copy;
}

Texture Texture::copy_of(Slice slice) const {
    Texture copy({.format = shape_.format, .size = shape_.size_at(slice.level), .samples = shape_.samples});
    glCopyImageSubData(id(), target_of(shape_), slice.level, 0, 0, slice.layer, copy.id(), target_of(copy.shape_), 0, 0,
                       0, 0, copy.shape_.size.x, copy.shape_.size.y, 1);
    return copy;
}

void Texture::clear(vec4 value, Slice slice) {
    const ivec2 size = shape_.size_at(slice.level);
    if (slice.layer > 0) { // zink 25.0 would clear another layer
        Texture layer({.format = shape_.format, .size = size});
        layer.clear(value);
        glCopyImageSubData(layer.id(), GL_TEXTURE_2D, 0, 0, 0, 0, id(), target_of(shape_), slice.level, 0, 0,
                           slice.layer, size.x, size.y, 1);
        return;
    }
    const auto clear_as = [&](GLenum layout, GLenum type, const void* pixel) {
        glClearTexSubImage(id(), slice.level, 0, 0, 0, size.x, size.y, 1, layout, type, pixel);
    };
    const Encoding encoding = info(shape_.format).encoding;
    if (encoding == Encoding::integer) {
        const glm::uvec4 integers(value);
        clear_as(GL_RGBA_INTEGER, GL_UNSIGNED_INT, &integers);
    } else if (shape_.format == Format::Depth32FStencil8) {
        const vec2 depth_and_stencil(value.x, 0);
        clear_as(GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, &depth_and_stencil);
    } else {
        clear_as(encoding == Encoding::depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, &value);
    }
}

void Texture::generate_mips() {
    glGenerateTextureMipmap(id());
}

} // namespace lamina::gl
