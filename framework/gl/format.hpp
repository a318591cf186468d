#pragma once

#include <optional>
#include <string_view>

namespace lamina::gl {

enum class Format {
    R8,
    RG8,
    RGBA8,
    SRGB8_A8,
    R16,
    R16F,
    RG16F,
    RGBA16F,
    R11G11B10F,
    R32F,
    RG32F,
    RGB32F, // for buffers
    RGBA32F,
    R32UI,
    RG32UI,
    RGBA32UI,
    Depth16,
    Depth32F,
    Depth32FStencil8
};

enum class Encoding { normalized, floating, integer, depth };

struct FormatInfo {
    std::string_view name;
    int channels;
    int bytes;
    Encoding encoding;
    unsigned internal_format;
};

const FormatInfo& info(Format format);

// By its name here or in a GLSL layout, in any letter case.
std::optional<Format> find_format(std::string_view name);

} // namespace lamina::gl
