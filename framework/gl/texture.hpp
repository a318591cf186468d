#pragma once

#include <lamina/base/math.hpp>
#include <lamina/gl/buffer.hpp>
#include <lamina/gl/format.hpp>

#include <string>

namespace lamina::gl {

enum class TextureKind { flat, array, cube, volume };

struct TextureShape {
    Format format = Format::RGBA8;
    ivec2 size{1};
    TextureKind kind = TextureKind::flat;
    int layers = 1; // of an array; a volume's depth; 6 for a cube
    int levels = 1;
    int samples = 1; // above 1 for a flat texture only

    bool operator==(const TextureShape&) const = default;

    ivec2 size_at(int level) const { return max(size >> level, 1); }
    int layers_at(int level) const { return kind == TextureKind::volume ? glm::max(layers >> level, 1) : layers; }
    size_t bytes() const;

    // "RGBA16F 256x256 cube, 6 levels"
    std::string text() const;
};

// The levels of a full mip chain.
int mip_count(ivec2 size);

// One image of a texture.
struct Slice {
    int layer = 0;
    int level = 0;

    bool operator==(const Slice&) const = default;
};

// Pixels on the GPU. Rows go from v = 0 to v = 1, which is bottom to top in a picture that was drawn into it.
class Texture : public Object {
public:
    explicit Texture(const TextureShape& shape);

    // A `samplerBuffer` that reads `buffer`, and follows it when its contents are replaced.
    Texture(const Buffer& buffer, Format format);

    // Four channels per pixel, whatever the format keeps of them.
    void upload(std::span<const glm::u8vec4> pixels, Slice slice = {});
    void upload(std::span<const vec4> pixels, Slice slice = {});

    void upload(std::span<const uint16_t> reds, Slice slice = {});

    // As stored: sRGB is not decoded. Depth comes in the first channel of read_floats.
    std::vector<glm::u8vec4> read_bytes(Slice slice = {}) const;
    std::vector<vec4> read_floats(Slice slice = {}) const;

    // One texel of any format, integers too.
    dvec4 read_texel(ivec2 texel, Slice slice = {}) const;

    Texture copy() const;
    Texture copy_of(Slice slice) const; // as a flat texture

    void clear(vec4 value, Slice slice = {});
    void generate_mips();

    const TextureShape& shape() const { return shape_; }

private:
    void upload(const void* pixels, size_t count, unsigned layout, unsigned type, Slice slice);

    template <class Pixel>
    std::vector<Pixel> read(unsigned layout, unsigned type, Slice slice) const;

    TextureShape shape_;
};

} // namespace lamina::gl
