#include <lamina/scene/mips.hpp>

#include <glm/gtc/color_space.hpp>

#include <array>

namespace lamina {
namespace {

// Between sRGB and linear light in whole numbers, of which the darkest step is five.
struct Srgb {
    static constexpr int white = 16383;
    std::array<uint16_t, 256> linear{};
    std::array<uint8_t, white + 1> encoded{};

    Srgb() {
        for (size_t i = 0; i < linear.size(); ++i)
            linear[i] = static_cast<uint16_t>(std::lround(convertSRGBToLinear(vec3(float(i) / 255)).x * white));
        for (size_t i = 0; i < encoded.size(); ++i)
            encoded[i] = static_cast<uint8_t>(std::lround(convertLinearToSRGB(vec3(float(i) / white)).x * 255));
    }
};

template <class Mean>
Image halved(const Image& image, Mean mean) {
    Image half{max(image.size / 2, 1)};
    half.pixels.resize(area(half.size));
    const ivec2 step = min(image.size - 1, 1);
    for (int y = 0, width = half.size.x; y < half.size.y; ++y) {
        const glm::u8vec4* upper = &image.at(0, 2 * y);
        const glm::u8vec4* lower = &image.at(0, 2 * y + step.y);
        glm::u8vec4* row = &half.at(0, y);
        for (int x = 0; x < width; ++x)
            row[x] = mean(upper[2 * x], upper[2 * x + step.x], lower[2 * x], lower[2 * x + step.x]);
    }
    return half;
}

// Rounds ties to even, so that the levels don't get brighter one by one.
int quarter(int sum) {
    return (sum + 1 + (sum >> 2 & 1)) >> 2;
}

} // namespace

std::vector<Image> mips_of(const Image& image, bool srgb) {
    using Pixel = glm::u8vec4;
    static const Srgb tables;
    const auto plain = [](Pixel a, Pixel b, Pixel c, Pixel d) {
        return Pixel(quarter(a.r + b.r + c.r + d.r), quarter(a.g + b.g + c.g + d.g), quarter(a.b + b.b + c.b + d.b),
                     quarter(a.a + b.a + c.a + d.a));
    };
    const auto in_light = [](Pixel a, Pixel b, Pixel c, Pixel d) {
        const auto mean = [](uint8_t p, uint8_t q, uint8_t r, uint8_t s) {
            return tables
                .encoded[size_t(tables.linear[p] + tables.linear[q] + tables.linear[r] + tables.linear[s]) / 4];
        };
        return Pixel(mean(a.r, b.r, c.r, d.r), mean(a.g, b.g, c.g, d.g), mean(a.b, b.b, c.b, d.b),
                     quarter(a.a + b.a + c.a + d.a));
    };
    std::vector<Image> mips;
    for (const Image* last = &image; area(last->size) > 1; last = &mips.back())
        mips.push_back(srgb ? halved(*last, in_light) : halved(*last, plain));
    return mips;
}

} // namespace lamina
