#include <lamina/base/error.hpp>
#include <lamina/io/image_output.hpp>

#include <spng.h>
#include <stb_image_write.h>
#include <tinyexr.h>

#include <memory>
#include <span>

namespace lamina {
namespace {

constexpr std::string_view keyword = "lamina";
constexpr int compression_level = 3; // higher ones take several times as long for a few percent

using Context = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

void check(int error) {
    if (error != 0) throw Error("it is damaged, or no PNG file ({})", spng_strerror(error));
}

std::string take_bytes(void* allocated, size_t size) {
    const std::unique_ptr<char, void (*)(void*)> owned(static_cast<char*>(allocated), std::free);
    if (!owned || size == 0) throw Error("the picture cannot be encoded");
    return {owned.get(), size};
}

std::string encode_png(const Image& image, bool alpha, std::string settings) {
    const Context context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{uint32_t(image.size.x), uint32_t(image.size.y), 8,
                     uint8_t(alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR)};
    check(spng_set_ihdr(context.get(), &header));
    check(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
    check(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, compression_level));
    check(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB | SPNG_FILTER_CHOICE_UP));
    std::string nothing;
    spng_text text{.type = SPNG_ITXT,
                   .length = settings.size(),
                   .text = settings.data(),
                   .language_tag = nothing.data(),
                   .translated_keyword = nothing.data()};
    keyword.copy(text.keyword, keyword.size());
    if (!settings.empty()) check(spng_set_text(context.get(), &text, 1));

    const std::vector<glm::u8vec3> rgb(image.pixels.begin(), alpha ? image.pixels.begin() : image.pixels.end());
    const std::span<const std::byte> pixels =
        alpha ? std::as_bytes(std::span(image.pixels)) : std::as_bytes(std::span(rgb));
    check(spng_encode_image(context.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    size_t size = 0;
    int error = 0;
    void* bytes = spng_get_png_buffer(context.get(), &size, &error);
    return take_bytes(bytes, size);
}

} // namespace

std::string encode_jpeg(const Image& image, int quality) {
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), static_cast<size_t>(size));
    };
    if (stbi_write_jpg_to_func(append, &bytes, image.size.x, image.size.y, 4, image.pixels.data(), quality) == 0)
        throw Error("the picture cannot be encoded");
    return bytes;
}

void save_image(const Path& path, const Image& image, bool alpha, std::string_view settings) {
    const auto encode = [&] {
        return extension_of(path) == ".png" ? encode_png(image, alpha, std::string(settings)) : encode_jpeg(image);
    };
    write_file(path, at_place(path.string(), encode));
}

std::optional<std::string> settings_in_png(std::string_view bytes) {
    const Context context(spng_ctx_new(0), spng_ctx_free);
    check(spng_set_crc_action(context.get(), SPNG_CRC_ERROR, SPNG_CRC_ERROR));
    check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
    uint32_t count = 0;
    const int found = spng_get_text(context.get(), nullptr, &count);
    if (found == SPNG_ECHUNKAVAIL) return std::nullopt;
    check(found);
    std::vector<spng_text> texts(count);
    check(spng_get_text(context.get(), texts.data(), &count));
    for (const spng_text& text : texts)
        if (text.keyword == keyword && text.text != nullptr) return text.text;
    return std::nullopt;
}

// Into memory, since tinyexr's own writing misses a full disk. A file's channels are in the order of their names.
void save_exr(const Path& path, const FloatImage& image, bool alpha) {
    const std::string_view names = alpha ? "ABGR" : "BGR";
    std::vector<std::vector<float>> planes(names.size());
    std::vector<unsigned char*> starts;
    std::vector<EXRChannelInfo> channels(names.size());
    for (size_t i = 0; i < names.size(); ++i) {
        for (const vec4 pixel : image.pixels)
            planes[i].push_back(pixel[count_of(names) - 1 - static_cast<int>(i)]);
        starts.push_back(reinterpret_cast<unsigned char*>(planes[i].data()));
        channels[i].name[0] = names[i];
    }
    std::vector<int> types(names.size(), TINYEXR_PIXELTYPE_FLOAT);
    const EXRHeader header{.channels = channels.data(),
                           .pixel_types = types.data(),
                           .num_channels = count_of(names),
                           .compression_type = TINYEXR_COMPRESSIONTYPE_PIZ,
                           .requested_pixel_types = types.data()};
    const EXRImage planar{
        .images = starts.data(), .width = image.size.x, .height = image.size.y, .num_channels = count_of(names)};
    unsigned char* bytes = nullptr;
    const size_t size = SaveEXRImageToMemory(&planar, &header, &bytes, nullptr);
    write_file(path, at_place(path.string(), [&] { return take_bytes(bytes, size); }));
}

} // namespace lamina
