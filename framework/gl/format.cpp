#include <lamina/base/text.hpp>
#include <lamina/gl/format.hpp>

#include <glad/gl.h>

#include <array>

namespace lamina::gl {

const FormatInfo& info(Format format) {
    static constexpr auto table = std::to_array<FormatInfo>({
        {"R8", 1, 1, Encoding::normalized, GL_R8},
        {"RG8", 2, 2, Encoding::normalized, GL_RG8},
        {"RGBA8", 4, 4, Encoding::normalized, GL_RGBA8},
        {"SRGB8_A8", 4, 4, Encoding::normalized, GL_SRGB8_ALPHA8},
        {"R16", 1, 2, Encoding::normalized, GL_R16},
        {"R16F", 1, 2, Encoding::floating, GL_R16F},
        {"RG16F", 2, 4, Encoding::floating, GL_RG16F},
        {"RGBA16F", 4, 8, Encoding::floating, GL_RGBA16F},
        {"R11G11B10F", 3, 4, Encoding::floating, GL_R11F_G11F_B10F},
        {"R32F", 1, 4, Encoding::floating, GL_R32F},
        {"RG32F", 2, 8, Encoding::floating, GL_RG32F},
        {"RGB32F", 3, 12, Encoding::floating, GL_RGB32F},
        {"RGBA32F", 4, 16, Encoding::floating, GL_RGBA32F},
        {"R32UI", 1, 4, Encoding::integer, GL_R32UI},
        {"RG32UI", 2, 8, Encoding::integer, GL_RG32UI},
        {"RGBA32UI", 4, 16, Encoding::integer, GL_RGBA32UI},
        {"Depth16", 1, 2, Encoding::depth, GL_DEPTH_COMPONENT16},
        {"Depth32F", 1, 4, Encoding::depth, GL_DEPTH_COMPONENT32F},
        {"Depth32FStencil8", 1, 8, Encoding::depth, GL_DEPTH32F_STENCIL8},
    });
    static_assert(table.size() == static_cast<size_t>(Format::Depth32FStencil8) + 1);
    return table[static_cast<size_t>(format)];
}

std::optional<Format> find_format(std::string_view name) {
    if (lower_case(name) == "r11f_g11f_b10f") return Format::R11G11B10F;
    for (int index = 0; index <= static_cast<int>(Format::Depth32FStencil8); ++index)
        if (lower_case(info(Format(index)).name) == lower_case(name)) return Format(index);
    return std::nullopt;
}

} // namespace lamina::gl
