#include <lamina/base/error.hpp>
#include <lamina/io/image_file.hpp>

#include <glm/gtc/color_space.hpp>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <tinyexr.h>

#include <algorithm>
#include <memory>

namespace lamina {
namespace {

template <class Pixel>
BasicImage<Pixel> take_pixels(void* allocated, ivec2 size) {
    const std::unique_ptr<Pixel, void (*)(void*)> pixels(static_cast<Pixel*>(allocated), std::free);
    return {size, {pixels.get(), pixels.get() + area(size)}};
}

const stbi_uc* data_of(std::string_view bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

ivec2 checked_size(std::string_view bytes) {
    ivec2 size{0};
    if (stbi_info_from_memory(data_of(bytes), count_of(bytes), &size.x, &size.y, nullptr) == 0 ||
        std::min(size.x, size.y) < 1)
        throw Error("not a PNG, JPEG, TGA, BMP, GIF, PPM or HDR image");
    if (std::max(size.x, size.y) > max_image_side)
        throw Error("an image of {}x{} is past the limit of {} a side", size.x, size.y, max_image_side);
    return size;
}

template <class Pixel, class Decoder>
BasicImage<Pixel> decode(std::string_view bytes, Decoder decoder) {
    ivec2 size = checked_size(bytes);
    if (stbi_is_hdr_from_memory(data_of(bytes), count_of(bytes)) != 0 && !std::is_same_v<Pixel, vec4>)
        throw Error("an HDR image can be an environment, but not a texture");
    void* pixels = decoder(data_of(bytes), count_of(bytes), &size.x, &size.y, nullptr, 4);
    if (pixels == nullptr) throw Error("the image is damaged");
    return take_pixels<Pixel>(pixels, size);
}

template <class Pixel, class Decoder>
BasicImage<Pixel> load(const Path& path, Decoder decoder) {
    const std::string bytes = read_file(path);
    return at_place(path.string(), [&] { return decode<Pixel>(bytes, decoder); });
}

// On a Radiance file that is cut short, stb_image hangs or makes pixels up. So the lines are counted first.
FloatImage decode_hdr(std::string_view bytes) {
    const ivec2 size = checked_size(bytes);
    size_t at = bytes.find('\n', bytes.find("\n\n") + 2) + 1;
    const auto byte = [&](size_t index) {
        if (index >= bytes.size()) throw Error("the file is cut short");
        return static_cast<uint8_t>(bytes[index]);
    };
    if (size.x < 8 || byte(at) != 2 || byte(at + 1) != 2 || byte(at + 2) >= 128) {
        at += 4 * area(size);
    } else {
        for (int line = 0; line < size.y; ++line) {
            at += 4;
            for (int values = 0; values < 4 * size.x;) { // in runs: a count, then one value or that many
                const int count = byte(at);
                if (count == 0) throw Error("the image is damaged");
                values += count > 128 ? count - 128 : count;
                at += count > 128 ? 2 : 1 + static_cast<size_t>(count);
            }
        }
    }
    byte(at - 1);
    return decode<vec4>(bytes, stbi_loadf_from_memory);
}

Error exr_error(const char* message) {
    const std::unique_ptr<const char, void (*)(const char*)> owned(message, FreeEXRErrorMessage);
    return Error("{}", message != nullptr ? message : "not an EXR file");
}

} // namespace

Image decode_image(std::string_view bytes) {
    return decode<glm::u8vec4>(bytes, stbi_load_from_memory);
}

Image load_image(const Path& path) {
    return load<glm::u8vec4>(path, stbi_load_from_memory);
}

FloatImage load_float_image(const Path& path) {
    if (extension_of(path) == ".exr") return load_exr(path);
    if (const std::string bytes = read_file(path); stbi_is_hdr_from_memory(data_of(bytes), count_of(bytes)) != 0)
        return at_place(path.string(), [&] { return decode_hdr(bytes); });
    const Image image = load_image(path);
    FloatImage linear{image.size, std::vector<vec4>(image.pixels.size())};
    std::ranges::transform(image.pixels, linear.pixels.begin(),
                           [](vec4 pixel) { return convertSRGBToLinear(pixel / 255.f); });
    return linear;
}

Image load_height_image(const Path& path) {
    const auto wide = load<glm::u16vec4>(path, stbi_load_16_from_memory);
    Image image{wide.size, std::vector<glm::u8vec4>(wide.pixels.size())};
    std::ranges::transform(wide.pixels, image.pixels.begin(),
                           [](glm::u16vec4 pixel) { return glm::u8vec4(pixel.r >> 8, pixel.r & 255, 0, 255); });
    return image;
}

Image resized(const Image& image, ivec2 size, bool srgb) {
    Image result{size, std::vector<glm::u8vec4>(area(size))};
    stbir_resize_uint8_generic(&image.pixels[0].x, image.size.x, image.size.y, 0, &result.pixels[0].x, size.x, size.y,
                               0, 4, 3, STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE,
                               srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr);
    return result;
}

FloatImage load_exr(const Path& path) {
    const std::string bytes = read_file(path);
    float* pixels = nullptr;
    ivec2 size{0};
    const char* message = nullptr;
    if (LoadEXRFromMemory(&pixels, &size.x, &size.y, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(),
                          &message) != TINYEXR_SUCCESS)
        throw Error("{}: {}", path.string(), exr_error(message).what());
    return take_pixels<vec4>(pixels, size);
}

} // namespace lamina
