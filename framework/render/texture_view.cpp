#include <lamina/gl/draw.hpp>
#include <lamina/render/storage.hpp>
#include <lamina/render/texture_view.hpp>

namespace lamina {
namespace {

bool is_layered(const gl::TextureShape& shape) {
    return shape.kind == gl::TextureKind::array || shape.kind == gl::TextureKind::volume;
}

ivec2 tiles_of(const gl::TextureShape& shape) {
    const int across = is_layered(shape) ? static_cast<int>(std::ceil(std::sqrt(shape.layers))) : 1;
    return {across, is_layered(shape) ? (shape.layers + across - 1) / across : 1};
}

} // namespace

Look usual_look(const std::string& resource, const gl::TextureShape& shape) {
    if (resource == "depth") return {Look::As::distance};
    if (resource == "panorama") return {.as = Look::As::light, .flipped = true};
    if (resource == "triangle_ids") return {Look::As::ids};
    if (resource == "stencil") return {.range = {0, SurfaceKind::water}};
    if (resource == "normal") return {Look::As::direction};
    if (info(shape.format).encoding == gl::Encoding::integer) return {.range = {0, 0x1p32f}};
    const bool linear = info(shape.format).encoding == gl::Encoding::floating || shape.format == Format::SRGB8_A8;
    return {linear ? Look::As::light : Look::As::stored};
}

vec2 range_of(const gl::Texture& texture, int channel) {
    const gl::TextureShape& shape = texture.shape();
    const gl::FormatInfo& format = info(shape.format);
    if (shape.samples > 1) return {0, 1};
    vec2 range(INFINITY, -INFINITY);
    const ivec2 channels = channel < 0 ? ivec2(0, std::min(format.channels, 3)) : ivec2(channel, channel + 1);
    for (int layer = 0; layer < shape.layers; ++layer) {
        for (const vec4 texel : texture.read_floats({layer})) {
            if (!is_finite(texel) || (format.encoding == gl::Encoding::depth && texel.r == 0)) continue;
            for (int index = channels.x; index < channels.y; ++index)
                range = {std::min(range.x, texel[index]), std::max(range.y, texel[index])};
        }
    }
    return range.x < range.y ? range : vec2(0, std::max(range.y, 1.f));
}

gl::Defines show_defines(const gl::TextureShape& shape, const Look& look) {
    gl::Defines defines{
        {"CHANNELS", info(shape.format).channels}, {"ACROSS", tiles_of(shape).x}, {"DOWN", tiles_of(shape).y}};
    const auto define_if = [&](bool wanted, const char* macro) {
        if (wanted) defines[macro] = 1;
    };
    if (is_layered(shape)) defines["LAYERS"] = shape.layers;
    define_if(shape.kind == gl::TextureKind::volume, "VOLUME");
    define_if(shape.kind == gl::TextureKind::cube, "CUBE");
    define_if(shape.samples > 1, "MULTISAMPLED");
    define_if(info(shape.format).encoding == gl::Encoding::integer, "INTEGERS");
    define_if(look.as == Look::As::light, "AS_LIGHT");
    define_if(look.as == Look::As::direction, "AS_DIRECTION");
    define_if(look.as == Look::As::distance, "AS_DISTANCE");
    define_if(look.as == Look::As::ids && defines.contains("INTEGERS") && !is_layered(shape), "AS_IDS");
    define_if(look.flipped, "FLIPPED");
    define_if(look.keeps_alpha, "KEEPS_ALPHA");
    return defines;
}

gl::Uniforms show_uniforms(const Look& look) {
    return {{"range", look.range},
            {"channel", look.channel},
            {"level", static_cast<float>(look.level)},
            {"sample_index", look.sample}};
}

gl::Uniforms depth_uniforms(const Frame& frame) {
    const Bounds seen = frame.bounds.transformed(frame.camera.view_from_world);
    return {{"depth_range", vec2(std::max(-seen.high.z, 0.0), -seen.low.z)},
            {"view_from_clip", mat4(inverse(dmat4(frame.camera.clip_from_view)))}};
}

void TextureViewer::draw(const gl::Texture& source, const Look& look, const gl::Uniforms& of_depth,
                         const gl::Texture& target) {
    const gl::Defines defines = show_defines(source.shape(), look);
    if (!programs_.contains(defines))
        programs_.emplace(defines, load_program({"common/fullscreen.vert", "common/show.frag"}, defines));
    gl::Program& program = programs_.at(defines);
    for (const gl::Uniforms& values : {show_uniforms(look), of_depth, {{"target_size", vec2(target.shape().size)}}})
        for (const auto& [name, value] : values)
            program.set(name, value);
    gl::Sampling sampling = usual_sampling(source.shape());
    if (source.shape().kind == gl::TextureKind::flat) sampling.magnify = gl::Filter::nearest;
    const gl::Sampler sampler(sampling);
    program.bind("source", source, sampler);
    const gl::Framebuffer framebuffer({&target});
    framebuffer.bind();
    gl::draw(program, gl::VertexArray(), 3);
}

ivec2 TextureViewer::size_of(const gl::TextureShape& shape) {
    return shape.size * (shape.kind == gl::TextureKind::cube ? ivec2(4, 2) : tiles_of(shape));
}

} // namespace lamina
