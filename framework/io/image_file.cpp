#include <lamina/base/error.hpp>
#include <lamina/io/image_file.hpp>

#include <glm/gtc/color_space.hpp>
#include <stb_image_resize.h>

namespace lamina {
namespace {

template <class Decode>
auto load(const Path& path, Decode decode) {
    const std::string bytes = read_file(path);
    return at_place(path.string(), [&] { return decode(bytes); });
}

vec4 from_0_to_1(vec4 pixel) {
    return clamp(mix(pixel, vec4(0), isnan(pixel)), 0.f, 1.f);
}

} // namespace

Image decode_image(std::string_view bytes, bool is_color) {
    if (!holds_floats(bytes)) return decode_bytes(bytes);
    return converted<glm::u8vec4>(decode_floats(bytes), [&](vec4 pixel) {
        return (is_color ? convertLinearToSRGB(from_0_to_1(pixel)) : from_0_to_1(pixel)) * 255.f + 0.5f;
    });
}

Image load_image(const Path& path) {
    return load(path, [](std::string_view bytes) { return decode_image(bytes); });
}

FloatImage load_float_image(const Path& path) {
    return load(path, [](std::string_view bytes) {
        if (holds_floats(bytes)) return decode_floats(bytes);
        return converted<vec4>(decode_bytes(bytes), [](vec4 pixel) { return convertSRGBToLinear(pixel / 255.f); });
    });
}

Image load_height_image(const Path& path) {
    return load(path, [](std::string_view bytes) {
        const auto widened = [](vec4 pixel) { return from_0_to_1(pixel) * 65535.f + 0.5f; };
        return converted<glm::u8vec4>(
            holds_floats(bytes) ? converted<glm::u16vec4>(decode_floats(bytes), widened) : decode_wide(bytes),
            [](glm::u16vec4 pixel) { return glm::u8vec4(pixel.r >> 8, pixel.r & 255, 0, 255); });
    });
}

Image resized(const Image& image, ivec2 size, bool srgb) {
    Image result{size, std::vector<glm::u8vec4>(area(size))};
    stbir_resize_uint8_generic(&image.pixels[0].x, image.size.x, image.size.y, 0, &result.pixels[0].x, size.x, size.y,
                               0, 4, 3, STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE,
                               srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr);
    return result;
}

FloatImage load_exr(const Path& path) {
    return load(path, decode_floats);
}

} // namespace lamina
