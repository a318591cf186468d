#include <lamina/base/error.hpp>
#include <lamina/io/image_file.hpp>

#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <tinyexr.h>

#include <algorithm>
#include <memory>

namespace lamina {
namespace {

constexpr int jpeg_quality = 95;

template <class Pixel>
BasicImage<Pixel> take_pixels(void* allocated, ivec2 size) {
    const std::unique_ptr<Pixel, void (*)(void*)> pixels(static_cast<Pixel*>(allocated), std::free);
    return {size, {pixels.get(), pixels.get() + area(size)}};
}

Error exr_error(const char* message) {
    const std::unique_ptr<const char, void (*)(const char*)> owned(message, FreeEXRErrorMessage);
    return Error("{}", message != nullptr ? message : "not an EXR file");
}

} // namespace

Image decode_image(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    ivec2 size{0};
    if (stbi_info_from_memory(data, count_of(bytes), &size.x, &size.y, nullptr) == 0 || area(size) == 0)
        throw Error("not a PNG, JPEG, TGA, BMP, GIF or PPM image");
    if (std::max(size.x, size.y) > max_image_side)
        throw Error("an image of {}x{} is past the limit of {} a side", size.x, size.y, max_image_side);
    stbi_uc* pixels = stbi_load_from_memory(data, count_of(bytes), &size.x, &size.y, nullptr, 4);
    if (pixels == nullptr) throw Error("the image is damaged");
    return take_pixels<glm::u8vec4>(pixels, size);
}

Image load_image(const Path& path) {
    const std::string bytes = read_file(path);
    return at_place(path.string(), [&] { return decode_image(bytes); });
}

Image resized(const Image& image, ivec2 size, bool srgb) {
    Image result{size, std::vector<glm::u8vec4>(area(size))};
    stbir_resize_uint8_generic(&image.pixels[0].x, image.size.x, image.size.y, 0, &result.pixels[0].x, size.x, size.y,
                               0, 4, 3, STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE,
                               srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr);
    return result;
}

void save_image(const Path& path, const Image& image) {
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), static_cast<size_t>(size));
    };
    const std::vector<glm::u8vec3> rgb(image.pixels.begin(), image.pixels.end());
    if (extension_of(path) == ".png")
        stbi_write_png_to_func(append, &bytes, image.size.x, image.size.y, 3, rgb.data(), 0);
    else
        stbi_write_jpg_to_func(append, &bytes, image.size.x, image.size.y, 3, rgb.data(), jpeg_quality);
    if (bytes.empty()) throw Error("{}: the picture cannot be encoded", path.string());
    write_file(path, bytes);
}

void save_exr(const Path& path, const FloatImage& image) {
    const std::vector<vec3> rgb(image.pixels.begin(), image.pixels.end());
    write_file(path, [&](const Path& temporary) {
        const char* message = nullptr;
        if (SaveEXR(&rgb[0].x, image.size.x, image.size.y, 3, 0, temporary.c_str(), &message) != TINYEXR_SUCCESS)
            throw exr_error(message);
    });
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
