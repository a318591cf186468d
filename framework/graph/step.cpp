#include <lamina/graph/step.hpp>

namespace lamina {
namespace {

// "ao" for "ao@mirror"
std::string without_view(const std::string& resource) {
    return resource.substr(0, resource.find('@'));
}

} // namespace

Step& Step::reads_as(const std::string& alias, const std::string& resource) {
    layout.reads.push_back({resource, without_view(alias)});
    return *this;
}

Step& Step::reads_repeating(const std::string& resource) {
    reads(resource).layout.reads.back().sampling = TextureMap{}.sampling;
    return *this;
}

Step& Step::reads_optional(const std::string& resource) {
    layout.reads.push_back({resource, without_view(resource), Read::Need::optional});
    return *this;
}

Step& Step::reads_or(const std::string& resource, vec4 stand_in) {
    layout.reads.push_back({resource, without_view(resource), Read::Need::stand_in, stand_in});
    return *this;
}

Step& Step::reads_previous(const std::string& resource, int frames) {
    layout.reads.push_back({resource, "previous_" + without_view(resource), Read::Need::previous});
    layout.history_frames = std::max(layout.history_frames, frames);
    return *this;
}

Step& Step::writes(const std::string& resource) {
    layout.writes.push_back({resource});
    return *this;
}

Step& Step::writes(const std::string& resource, Format format, Size size) {
    return writes(resource, {.format = format, .size = size.in(view.size), .samples = view.samples});
}

Step& Step::writes(const std::string& resource, const gl::TextureShape& shape) {
    layout.writes.push_back({.resource = resource, .shape = shape});
    return *this;
}

Step& Step::writes_buffer(const std::string& resource, Format texel, size_t bytes) {
    layout.writes.push_back({resource, Write::Mode::create, ResourceKind::buffer, gl::TextureShape{texel}, bytes});
    return *this;
}

Step& Step::writes_draw_list(const std::string& resource) {
    layout.writes.push_back({resource, Write::Mode::create, ResourceKind::draw_list, gl::TextureShape{}});
    return *this;
}

Step& Step::updates(const std::string& resource) {
    layout.writes.push_back({resource, Write::Mode::update});
    return *this;
}

Step& Step::stores(const std::string& resource) {
    layout.writes.push_back({.resource = resource, .mode = Write::Mode::update, .stored = true});
    return *this;
}

Step& Step::with_depth() {
    writes(view.own("depth"), view.has_stencil ? Format::Depth32FStencil8 : Format::Depth32F);
    layout.writes.back().mode = Write::Mode::update_or_create;
    state.depth_test = gl::DepthTest::greater_or_equal;
    state.depth_write = true;
    return *this;
}

Step& Step::tests_depth(gl::DepthTest test) {
    layout.reads.push_back({view.own("depth"), "depth", Read::Need::depth_test});
    state.depth_test = test;
    state.depth_write = false;
    return *this;
}

Step& Step::only_on(SurfaceKind kind) {
    tests_depth(gl::DepthTest::off).state.stencil_equal = static_cast<int>(kind);
    return *this;
}

Step& Step::from_list(const std::string& resource) {
    std::erase_if(layout.reads, [&](const Read& read) { return read.resource == draw_list; });
    draw_list = resource;
    return reads_optional(resource);
}

Step& Step::writes_ids() {
    ids = Ids::written;
    writes("triangle_ids", Format::R32UI).writes_buffer("drawn", Format::RGBA32UI);
    return writes_buffer("drawn_indices", Format::R32UI).draws(Drawn::simple);
}

Step& Step::from_ids(const std::string& batches) {
    ids = Ids::read;
    layout.shaders.front() = "common/batch.vert";
    layout.reads.push_back({batches, batches, Read::Need::depth_test});
    state.depth_test = gl::DepthTest::equal;
    return reads("triangle_ids", "drawn", "drawn_indices").define("MESH_FROM_IDS").draws(Drawn::simple);
}

Step& Step::for_the_camera_only() {
    skips_asides = true;
    return *this;
}

Step& Step::slice(int layer, int level) {
    layout.slice = {layer, level};
    return *this;
}

Step& Step::lit(bool with_light_lists) {
    is_lit = true;
    reads_optional("lamps").reads_optional(view.own("ao"));
    for (const char* resource : {"light_grid", "light_cells", "light_indices"})
        if (with_light_lists) reads_optional(view.own(resource));
    return *this;
}

Step& Step::kept() {
    layout.kept = true;
    return *this;
}

Step& Step::set(const std::string& uniform, gl::Uniform value) {
    uniforms[uniform] = std::move(value);
    return *this;
}

Step& Step::define(const std::string& name, int value) {
    layout.defines[name] = value;
    return *this;
}

Step& Step::draws(Drawn materials) {
    drawn = materials;
    return *this;
}

Step& Step::blend(gl::Blend mode) {
    state.blend = mode;
    return *this;
}

Step& Step::label(std::string text) {
    layout.label = std::move(text);
    return *this;
}

} // namespace lamina
