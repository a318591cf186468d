#include <lamina/gl/glsl_types.hpp>

#include <glad/gl.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lamina::gl {
namespace {

// The types that read one kind of texture.
struct Readers {
    std::string_view suffix;
    std::array<GLenum, 2> of_floats; // the sampler and the image
    std::array<GLenum, 2> of_integers;
    GLenum shadow = GL_NONE;
};

// In the order of TextureKind, and then for multisampled ones.
constexpr auto readers = std::to_array<Readers>({
    {"2D", {GL_SAMPLER_2D, GL_IMAGE_2D}, {GL_UNSIGNED_INT_SAMPLER_2D, GL_UNSIGNED_INT_IMAGE_2D}, GL_SAMPLER_2D_SHADOW},
    {"2DArray",
     {GL_SAMPLER_2D_ARRAY, GL_IMAGE_2D_ARRAY},
     {GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, GL_UNSIGNED_INT_IMAGE_2D_ARRAY},
     GL_SAMPLER_2D_ARRAY_SHADOW},
    {"Cube",
     {GL_SAMPLER_CUBE, GL_IMAGE_CUBE},
     {GL_UNSIGNED_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_IMAGE_CUBE},
     GL_SAMPLER_CUBE_SHADOW},
    {"3D", {GL_SAMPLER_3D, GL_IMAGE_3D}, {GL_UNSIGNED_INT_SAMPLER_3D, GL_UNSIGNED_INT_IMAGE_3D}},
    {"2DMS",
     {GL_SAMPLER_2D_MULTISAMPLE, GL_IMAGE_2D_MULTISAMPLE},
     {GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE, GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE}},
});

const Readers& readers_of(const TextureShape& shape) {
    return shape.samples > 1 ? readers.back() : readers[static_cast<size_t>(shape.kind)];
}

} // namespace

std::optional<Program::Input::Kind> input_kind(unsigned type) {
    using Kind = Program::Input::Kind;
    const auto within = [&](GLenum first, GLenum last) { return type >= first && type <= last; };
    if (within(GL_IMAGE_1D, GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY)) return Kind::image;
    if (std::ranges::count(readers, type, &Readers::shadow) > 0) return Kind::shadow_sampler;
    if (type == GL_SAMPLER_BUFFER || type == GL_INT_SAMPLER_BUFFER || type == GL_UNSIGNED_INT_SAMPLER_BUFFER)
        return Kind::buffer_sampler;
    if (within(GL_SAMPLER_1D, GL_SAMPLER_2D_RECT_SHADOW) || within(GL_SAMPLER_1D_ARRAY, GL_SAMPLER_CUBE_SHADOW) ||
        within(GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY) ||
        within(GL_SAMPLER_CUBE_MAP_ARRAY, GL_UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY) ||
        within(GL_SAMPLER_2D_MULTISAMPLE, GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY))
        return Kind::sampler;
    return std::nullopt;
}

bool fits(unsigned type, const TextureShape& shape) {
    const Readers& of_kind = readers_of(shape);
    const Encoding encoding = info(shape.format).encoding;
    if (encoding == Encoding::depth && type == of_kind.shadow) return true;
    return std::ranges::count(encoding == Encoding::integer ? of_kind.of_integers : of_kind.of_floats, type) > 0;
}

std::string glsl_type_of(const TextureShape& shape, std::string_view family) {
    const bool integers = info(shape.format).encoding == Encoding::integer;
    return fmt::format("{}{}{}", integers ? "u" : "", family, readers_of(shape).suffix);
}

std::string_view glsl_type_of(const Uniform& value) {
    constexpr std::array names{"bool",  "int",  "float", "vec2",    "vec3",   "vec4",   "ivec2", "ivec3",
                               "ivec4", "mat3", "mat4",  "float[]", "vec3[]", "vec4[]", "mat3[]"};
    static_assert(names.size() == std::variant_size_v<Uniform>);
    return names[value.index()];
}

} // namespace lamina::gl
