#include <lamina/base/error.hpp>
#include <lamina/io/image_output.hpp>

#include <stb_image_write.h>
#include <tinyexr.h>
#include <zlib.h>

#include <memory>

namespace lamina {
namespace {

using namespace std::literals;

// The PNG specification, 11.3.3.4: an iTXt chunk's keyword, then "not compressed", no language and no translation.
constexpr std::string_view chunk_start = "iTXtlamina\0\0\0\0\0"sv;
constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr size_t header_end = signature.size() + 25; // of the IHDR chunk, which comes first

void append(void* bytes, void* data, int size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), static_cast<size_t>(size));
}

std::string big_endian(size_t number) {
    return {char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
}

size_t from_big_endian(std::string_view bytes) {
    size_t number = 0;
    for (const char byte : bytes.substr(0, 4))
        number = number << 8 | static_cast<uint8_t>(byte);
    return number;
}

std::string chunk_of(std::string_view settings) {
    const std::string body = std::string(chunk_start).append(settings);
    return big_endian(body.size() - 4) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

} // namespace

std::string encode_png(const Image& image, bool alpha) {
    std::string bytes;
    const std::vector<glm::u8vec3> rgb(image.pixels.begin(), alpha ? image.pixels.begin() : image.pixels.end());
    const void* pixels = alpha ? static_cast<const void*>(image.pixels.data()) : rgb.data();
    if (stbi_write_png_to_func(append, &bytes, image.size.x, image.size.y, alpha ? 4 : 3, pixels, 0) == 0)
        throw Error("the picture cannot be encoded");
    return bytes;
}

std::string encode_jpeg(const Image& image, int quality) {
    std::string bytes;
    if (stbi_write_jpg_to_func(append, &bytes, image.size.x, image.size.y, 4, image.pixels.data(), quality) == 0)
        throw Error("the picture cannot be encoded");
    return bytes;
}

void save_image(const Path& path, const Image& image, bool alpha, std::string_view settings) {
    const bool png = extension_of(path) == ".png";
    std::string bytes = at_place(path.string(), [&] { return png ? encode_png(image, alpha) : encode_jpeg(image); });
    if (png && !settings.empty()) bytes.insert(header_end, chunk_of(settings));
    write_file(path, bytes);
}

std::optional<std::string> settings_in_png(std::string_view bytes) {
    if (!bytes.starts_with(signature)) throw Error("it is not a PNG file");
    constexpr size_t frame = 12; // a chunk's length, type and checksum
    for (bytes.remove_prefix(signature.size()); bytes.size() >= frame;) {
        const std::string_view chunk = bytes.substr(0, from_big_endian(bytes) + frame);
        bytes.remove_prefix(chunk.size());
        if (!chunk.substr(4).starts_with(chunk_start)) continue;
        const std::string_view rest = chunk.substr(4 + chunk_start.size());
        const std::string_view settings = rest.substr(0, rest.size() - 4);
        if (chunk_of(settings) != chunk) throw Error("the settings in it are damaged");
        return std::string(settings);
    }
    return std::nullopt;
}

void save_exr(const Path& path, const FloatImage& image, bool alpha) {
    const std::vector<vec3> rgb(image.pixels.begin(), alpha ? image.pixels.begin() : image.pixels.end());
    write_file(path, [&](const Path& temporary) {
        const char* message = nullptr;
        const float* values = alpha ? &image.pixels[0].x : &rgb[0].x;
        if (SaveEXR(values, image.size.x, image.size.y, alpha ? 4 : 3, 0, temporary.c_str(), &message) ==
            TINYEXR_SUCCESS)
            return;
        const std::unique_ptr<const char, void (*)(const char*)> owned(message, FreeEXRErrorMessage);
        throw Error("{}", message != nullptr ? message : "the picture cannot be encoded");
    });
}

} // namespace lamina
