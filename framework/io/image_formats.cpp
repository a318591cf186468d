#include <lamina/base/text.hpp>
#include <lamina/io/image_formats.hpp>

#include <stb_image.h>
#include <tinyexr.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <charconv>
#include <cstring>
#include <memory>
#include <span>

namespace lamina {
namespace {

constexpr std::string_view exr_mark = "v/1\x01";

const uint8_t* data_of(std::string_view bytes) {
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

Error cut_short() {
    return Error("the image is cut short");
}

void check_size(glm::i64vec2 size) {
    if (std::min(size.x, size.y) < 1) throw Error("the image is damaged: its size is {}x{}", size.x, size.y);
    if (std::max(size.x, size.y) > max_image_side || area(size) > max_image_pixels)
        throw Error("an image of {}x{} is past the limit of {} pixels a side and {} in all", size.x, size.y,
                    max_image_side, max_image_pixels);
}

// For the formats that pack no better than a PNG of one bit a pixel, which is 8 times deflate's best of 1,032.
void check_size(glm::i64vec2 size, std::string_view bytes) {
    check_size(size);
    if (area(size) / (8 * 1032) > bytes.size()) throw cut_short();
}

template <class Pixel>
BasicImage<Pixel> take_pixels(void* allocated, ivec2 size) {
    const std::unique_ptr<Pixel, void (*)(void*)> pixels(static_cast<Pixel*>(allocated), std::free);
    return {size, {pixels.get(), pixels.get() + area(size)}};
}

// Past the end of a file, stb_image reads zeros and makes pixels of them. Feeding it by hand shows when it does.
struct StbSource {
    std::string_view rest;
    const char* own_buffer = nullptr; // which it fills ahead of need; it reads into other places only what it needs
    bool ran_dry = false;

    static int read(void* user, char* place, int wanted) {
        auto& source = *static_cast<StbSource*>(user);
        if (source.own_buffer == nullptr) source.own_buffer = place;
        const size_t count = source.rest.copy(place, static_cast<size_t>(wanted));
        source.rest.remove_prefix(count);
        source.ran_dry |= place == source.own_buffer ? count == 0 : count < static_cast<size_t>(wanted);
        return static_cast<int>(count);
    }
    static void skip(void* user, int count) {
        std::string_view& rest = static_cast<StbSource*>(user)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<size_t>(count)));
    }
    static int is_at_end(void* user) { return static_cast<StbSource*>(user)->rest.empty() ? 1 : 0; }
};

ivec2 stb_size(std::string_view bytes) {
    ivec2 size{0};
    const bool unwanted = bytes.starts_with("8BPS") || bytes.starts_with("\x53\x80\xF6\x34"); // PSD and PIC
    if (unwanted || stbi_info_from_memory(data_of(bytes), count_of(bytes), &size.x, &size.y, nullptr) == 0)
        throw Error("not a PNG, JPEG, WebP, TGA, BMP, GIF, PPM, HDR or EXR image, or a damaged one");
    check_size(abs(glm::i64vec2(size)), bytes); // a BMP that starts at the top has a negative height
    return abs(size);
}

template <class Pixel, class Decoder>
BasicImage<Pixel> decode_with_stb(std::string_view bytes, Decoder decoder) {
    ivec2 size = stb_size(bytes);
    StbSource source{bytes};
    const stbi_io_callbacks callbacks{StbSource::read, StbSource::skip, StbSource::is_at_end};
    void* pixels = decoder(&callbacks, &source, &size.x, &size.y, nullptr, 4);
    if (pixels != nullptr && !source.ran_dry) return take_pixels<Pixel>(pixels, size);
    std::free(pixels);
    throw source.ran_dry ? cut_short() : Error("the image is damaged, or of a kind that lamina cannot read");
}

// With any padding before its first marker, since stb_image, which can crash on a damaged JPEG, skips that too.
bool is_jpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF\xD8") || bytes.starts_with("\xFF\xFF");
}

Image decode_jpeg(std::string_view bytes) {
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    const auto check = [&](int status) {
        if (status == 0) return;
        const std::string_view cause = tjGetErrorStr2(decoder.get());
        const bool is_whole = cause.find("extraneous bytes") != std::string_view::npos || // as some cameras write them
                              cause.starts_with("Warning: unknown JFIF") || cause.starts_with("Invalid SOS parameters");
        if (is_whole && tjGetErrorCode(decoder.get()) == TJERR_WARNING) return;
        throw cause.starts_with("Premature end") ? cut_short() : Error("the image is damaged: {}", cause);
    };
    ivec2 size{0};
    int sampling = 0;
    int colors = 0;
    const int status =
        tjDecompressHeader3(decoder.get(), data_of(bytes), bytes.size(), &size.x, &size.y, &sampling, &colors);
    if (size.x == 0) check(status); // it also fails for unusual subsampling, which it decodes all the same
    check_size(size, bytes);
    const bool in_inks = colors == TJCS_CMYK || colors == TJCS_YCCK;
    Image image{size, std::vector<glm::u8vec4>(area(size))};
    check(tjDecompress2(decoder.get(), data_of(bytes), bytes.size(), &image.pixels[0].x, size.x, 0, size.y,
                        in_inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS));
    if (!in_inks) return image;
    return converted<glm::u8vec4>(image, [](ivec4 paper) { return ivec4((ivec3(paper) * paper.a + 127) / 255, 255); });
}

Image decode_webp(std::string_view bytes) {
    ivec2 size{0};
    if (WebPGetInfo(data_of(bytes), bytes.size(), &size.x, &size.y) == 0) throw Error("the image is damaged");
    check_size(size);
    uint8_t* pixels = WebPDecodeRGBA(data_of(bytes), bytes.size(), &size.x, &size.y);
    if (pixels == nullptr) throw Error("the image is damaged, cut short or animated");
    return take_pixels<glm::u8vec4>(pixels, size);
}

bool is_netpbm(std::string_view bytes) {
    return bytes.starts_with("P2") || bytes.starts_with("P3") || bytes.starts_with("P5") || bytes.starts_with("P6");
}

// Takes the next decimal number off `text`, and the blanks and comments before it.
int take_number(std::string_view& text) {
    while (!text.empty() && (text.front() == '#' || static_cast<uint8_t>(text.front()) <= ' '))
        text.remove_prefix(text.front() == '#' ? std::min(text.find('\n'), text.size()) : 1);
    if (text.empty()) throw cut_short();
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || number < 0) throw Error("the image is damaged: it has something else for a number");
    text.remove_prefix(static_cast<size_t>(end - text.data()));
    return number;
}

// PPM and PGM, as text or binary. stb_image reads only the binary ones, and only right where white is 255.
WideImage decode_netpbm(std::string_view bytes) {
    const bool binary = bytes[1] >= '5';
    const size_t channels = bytes[1] == '3' || bytes[1] == '6' ? 3 : 1;
    bytes.remove_prefix(2);
    const ivec2 size{take_number(bytes), take_number(bytes)};
    const auto white = static_cast<uint32_t>(take_number(bytes));
    check_size(size);
    if (white < 1 || white > UINT16_MAX) throw Error("the image is damaged: its white is {}", white);
    const size_t width = binary && white > UINT8_MAX ? 2 : 1;
    const size_t needed = area(size) * channels * width;
    if (bytes.size() <= needed) throw cut_short();
    bytes.remove_prefix(bytes.starts_with("\r\n") && bytes.size() > needed + 1 ? 2 : 1);

    const auto next = [&] {
        uint32_t value = binary ? 0 : static_cast<uint32_t>(take_number(bytes));
        for (size_t i = 0; binary && i < width; ++i, bytes.remove_prefix(1))
            value = value << 8 | static_cast<uint8_t>(bytes.front());
        return (std::min(value, white) * UINT16_MAX + white / 2) / white;
    };
    WideImage image{size, std::vector<glm::u16vec4>(area(size))};
    for (glm::u16vec4& pixel : image.pixels) {
        const uint32_t red = next();
        const uint32_t green = channels == 3 ? next() : red;
        pixel = {red, green, channels == 3 ? next() : red, UINT16_MAX};
    }
    return image;
}

std::string_view take_bytes(std::string_view& bytes, size_t count) {
    if (count > bytes.size()) throw cut_short();
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

// Lines of text up to an empty one, and then the size: "-Y 512 +X 1024".
ivec2 take_radiance_header(std::string_view& bytes) {
    const auto take_line = [&] { return trim(take_bytes(bytes, std::min(bytes.find('\n'), bytes.size()) + 1)); };
    for (std::string_view line; !(line = take_line()).empty();)
        if (line.starts_with("FORMAT=") && !line.ends_with("rgbe")) throw Error("the image is not in RGB");
    std::string_view line = take_line();
    const auto take_side = [&](std::string_view axis) {
        if (!trim(line).starts_with(axis)) throw Error("the image is damaged, or doesn't start at its top left");
        line = trim(line).substr(axis.size());
        return take_number(line);
    };
    const int height = take_side("-Y");
    return {take_side("+X"), height};
}

// A line holds its pixels as they are, or after a mark each channel in runs: a count, then one value or that many.
void take_radiance_line(std::string_view& bytes, std::span<glm::u8vec4> line) {
    const std::string mark{2, 2, char(line.size() >> 8), char(line.size())};
    if (line.size() < 8 || line.size() > INT16_MAX || !bytes.starts_with(mark)) {
        std::memcpy(&line[0].x, take_bytes(bytes, line.size_bytes()).data(), line.size_bytes());
        return;
    }
    take_bytes(bytes, mark.size());
    for (int channel = 0; channel < 4; ++channel) {
        for (size_t x = 0; x < line.size();) {
            const size_t code = static_cast<uint8_t>(take_bytes(bytes, 1)[0]);
            const size_t count = code > 128 ? code - 128 : code;
            if (count == 0 || count > line.size() - x) throw Error("the image is damaged");
            const std::string_view values = take_bytes(bytes, code > 128 ? 1 : count);
            for (size_t i = 0; i < count; ++i)
                line[x++][channel] = static_cast<uint8_t>(values[code > 128 ? 0 : i]);
        }
    }
}

// Greg Ward's RGBE. stb_image hangs on some damaged files of it.
FloatImage decode_radiance(std::string_view bytes) {
    FloatImage image{take_radiance_header(bytes)};
    check_size(image.size);
    constexpr size_t best_ratio = 16; // of pixels to bytes: a run of 127 takes two bytes in each of four channels
    if (area(image.size) / best_ratio > bytes.size()) throw cut_short();
    image.pixels.reserve(area(image.size));
    std::vector<glm::u8vec4> line(static_cast<size_t>(image.size.x));
    for (int y = 0; y < image.size.y; ++y) {
        take_radiance_line(bytes, line);
        for (const glm::u8vec4 pixel : line)
            image.pixels.emplace_back(vec3(pixel) * (pixel.a > 0 ? std::ldexp(1.f, pixel.a - 136) : 0), 1);
    }
    return image;
}

void check_exr(int status, const char* const* message) {
    const std::unique_ptr<const char, void (*)(const char*)> owned(*message, FreeEXRErrorMessage);
    if (status != TINYEXR_SUCCESS) throw Error("the image is damaged: {}", owned ? owned.get() : "not an EXR file");
}

FloatImage decode_exr(std::string_view bytes) {
    EXRVersion version{};
    EXRHeader header{};
    const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> owned(&header, FreeEXRHeader);
    const char* message = nullptr;
    check_exr(ParseEXRVersionFromMemory(&version, data_of(bytes), bytes.size()), &message);
    check_exr(ParseEXRHeaderFromMemory(&header, &version, data_of(bytes), bytes.size(), &message), &message);
    const EXRBox2i& box = header.data_window;
    check_size(glm::i64vec2(box.max_x, box.max_y) - glm::i64vec2(box.min_x, box.min_y) + int64_t{1}, bytes);

    float* pixels = nullptr;
    ivec2 size{0};
    message = nullptr;
    check_exr(LoadEXRFromMemory(&pixels, &size.x, &size.y, data_of(bytes), bytes.size(), &message), &message);
    return take_pixels<vec4>(pixels, size);
}

} // namespace

bool holds_floats(std::string_view bytes) {
    return bytes.starts_with(exr_mark) || bytes.starts_with("#?");
}

FloatImage decode_floats(std::string_view bytes) {
    if (bytes.starts_with(exr_mark)) return decode_exr(bytes);
    if (!holds_floats(bytes)) throw Error("not an HDR or EXR image");
    return decode_radiance(bytes);
}

Image decode_bytes(std::string_view bytes) {
    if (bytes.empty()) throw Error("the file is empty");
    if (bytes.starts_with("RIFF")) return decode_webp(bytes);
    if (is_netpbm(bytes))
        return converted<glm::u8vec4>(decode_netpbm(bytes), [](ivec4 pixel) { return (pixel + 128) / 257; });
    if (is_jpeg(bytes)) return decode_jpeg(bytes);
    return decode_with_stb<glm::u8vec4>(bytes, stbi_load_from_callbacks);
}

WideImage decode_wide(std::string_view bytes) {
    if (is_netpbm(bytes)) return decode_netpbm(bytes);
    if (bytes.starts_with("\x89PNG")) return decode_with_stb<glm::u16vec4>(bytes, stbi_load_16_from_callbacks);
    return converted<glm::u16vec4>(decode_bytes(bytes), [](ivec4 pixel) { return pixel * 257; });
}

} // namespace lamina
