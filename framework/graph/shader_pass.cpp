#include <lamina/base/files.hpp>
#include <lamina/base/text.hpp>
#include <lamina/graph/shader_pass.hpp>

#include <algorithm>

namespace lamina {
namespace {

constexpr std::string_view surface_ending = ".surface.glsl";

// Options are split at these signs.
std::string pass_name(const std::string& file) {
    const std::string whole = plain_name(Path(file).filename().string());
    std::string name = whole.substr(0, is_surface_file(file) ? whole.size() - surface_ending.size() : whole.rfind('.'));
    std::ranges::replace_if(
        name, [](char letter) { return letter == '.' || letter == ',' || letter == '='; }, '_');
    return trim(name).empty() ? "shader" : std::string(trim(name));
}

std::string first_sentence(const std::string& paragraph) {
    const std::string sentence = paragraph.substr(0, paragraph.find(". "));
    return sentence.substr(0, sentence.size() - (sentence.ends_with('.') ? 1 : 0));
}

class ScreenPass : public ShaderPass {
public:
    using ShaderPass::ShaderPass;

    void record(Graph& graph) override {
        upload_pictures(graph, true);
        const std::string& file = interface->files.front().file().name;
        for (const ShaderInterface::Input& input : interface->inputs)
            if (const auto shape = input.format ? graph.shape_of(input.read.resource) : std::nullopt;
                shape && shape->format != input.format)
                throw Error("{}: here '{}' is {}; give its layout that format, or read it with a sampler",
                            input.read.place, input.read.resource, info(shape->format).name);
        std::vector<Write> writes;
        for (const ShaderInterface::Output& output : interface->outputs)
            writes.push_back(write_of(output, graph));

        const bool computes = gl::stage_of(file) == gl::ShaderStage::compute;
        Step& step =
            computes ? graph.compute(file, {threads(writes, graph.frame.camera.size), 1}) : graph.fullscreen(file);
        step.label(Path(file).filename().string());
        step.layout.writes = std::move(writes);
        step.layout.clears = computes || interface->mentions("discard"); // it may leave some of it out
        if (interface->lit) step.lit();
        for (const ShaderInterface::Input& input : interface->inputs)
            if (std::ranges::count(step.layout.reads, input.read.alias, &Read::alias) == 0)
                read(step, input, input.read.alias);
    }

    Alignment alignment() const override {
        const auto is_of_the_scene = [](const auto& input) { return !input.picture && input.read.resource != "color"; };
        return std::ranges::any_of(interface->inputs, is_of_the_scene) ? Alignment::scene : Alignment::color;
    }

private:
    // What its annotation leaves open is as in the resource's last version.
    static Write write_of(const ShaderInterface::Output& output, const Graph& graph) {
        Write write{.resource = output.resource, .bytes = output.bytes, .alias = output.name};
        const ivec2 view = graph.frame.camera.size;
        gl::TextureShape& shape = write.shape.emplace(gl::TextureShape{output.usual_format, view});
        if (output.bytes > 0) {
            write.kind = ResourceKind::buffer;
            shape = {Format::R32F};
        } else if (const std::optional<gl::TextureShape> last = graph.shape_of(output.resource)) {
            if (info(last->format).encoding == gl::Encoding::depth)
                throw Error("a shader pass cannot replace the depth texture '{}'; rename its output", output.resource);
            shape = {last->format, last->size};
        }
        shape.format = output.format.value_or(shape.format);
        if (output.size) shape.size = output.size->in(view);
        return write;
    }

    ivec2 threads(const std::vector<Write>& writes, ivec2 view) const {
        if (interface->threads) return interface->threads->in(view);
        for (const Write& write : writes)
            if (write.kind == ResourceKind::texture && write.shape) return write.shape->size;
        return view;
    }
};

void check_declarations(const ShaderInterface& interface) {
    for (const GlslOutline::Declaration& input : interface.files.front().declarations())
        if (input.is("in") && input.kind == GlslOutline::Declaration::Kind::variable &&
            !input.name.starts_with("gl_") && (input.name != "uv" || input.type != "vec2" || !input.layout.empty()))
            throw Error("{}: the only input is `in vec2 uv;`; declare it just so", input.place);
    const std::string& file = interface.files.front().file().name;
    if (interface.outputs.empty())
        throw Error("{}: it writes nothing; declare `{}`", file,
                    gl::stage_of(file) == gl::ShaderStage::compute ? "writeonly uniform image2D out_color;"
                                                                   : "out vec4 out_color;");
    for (const ShaderInterface::Output& output : interface.outputs)
        if (interface.outputs.size() > 1 && !output.name.starts_with("out_"))
            throw Error("{}: it is unclear what '{}' writes; name each output out_RESOURCE", file, output.name);
}

} // namespace

bool is_surface_file(const std::string& file) {
    return lower_case(file).ends_with(surface_ending);
}

PassType shader_pass(const std::string& file) {
    if (is_surface_file(file)) return mesh_shader_pass({file}, "");
    if (extension_of(file) != ".frag" && extension_of(file) != ".comp")
        throw Error(
            "{}: a pass's file ends in .frag, .comp or .surface.glsl; other stages go in a material's `shaders`", file);
    return ShaderPass::type_of({file}, false, [](const std::string& name, const ShaderPass::Interface& interface) {
        check_declarations(*interface);
        return [=] { return std::make_unique<ScreenPass>(name, interface); };
    });
}

PassType ShaderPass::type_of(const std::vector<std::string>& files, bool on_meshes,
                             const std::function<Make(const std::string&, const Interface&)>& prepare) {
    const std::string name = pass_name(files.back());
    return at_place(fmt::format("pass '{}'", name), [&] {
        const auto interface = std::make_shared<const ShaderInterface>(read_interface(files, !on_meshes));
        const gl::ShaderFile& last = interface->files.back().file();
        const std::string comment = first_sentence(leading_comment(last.text));
        return PassType{name, on_meshes ? Stage::surfaces : interface->stage.value_or(Stage::display),
                        comment.empty() ? "From " + Path(last.name).filename().string() : comment,
                        prepare(name, interface)};
    });
}

ShaderPass::ShaderPass(std::string pass_name, Interface of_interface)
    : name(std::move(pass_name)), interface(std::move(of_interface)) {
    for (const ShaderInterface::Knob& knob : interface->knobs)
        knobs_.emplace_back(this, knob.name, knob.kind, knob.components, knob.value, knob.range, knob.help,
                            knob.choices);
}

std::string ShaderPass::explanation() const {
    const std::string comment = leading_comment(interface->files.back().file().text);
    return comment.substr(std::min(first_sentence(comment).size() + 2, comment.size()));
}

void ShaderPass::upload_pictures(Graph& graph, bool upright) const {
    for (const ShaderInterface::Input& input : interface->inputs) {
        if (!input.picture) continue;
        const std::string resource = name + "." + input.read.resource;
        const auto upload = [picture = input.picture, resource, upright](StepContext& context) {
            gl::Texture& texture = context.texture(resource);
            std::visit([&](const auto& image) { texture.upload((upright ? flipped(image) : image).pixels); },
                       picture->image);
            texture.generate_mips();
        };
        const ivec2 size = std::visit([](const auto& image) { return image.size; }, input.picture->image);
        Step& step = graph.custom(upload).label("image " + input.read.alias).kept();
        step.writes(resource, {.format = input.picture->format, .size = size, .levels = gl::mip_count(size)});
        step.set("serial", input.picture->serial);
    }
}

void ShaderPass::read(Step& step, const ShaderInterface::Input& input, const std::string& alias) const {
    Read& read = step.layout.reads.emplace_back(input.read);
    read.alias = alias;
    if (input.picture) read.resource = name + "." + read.resource;
    if (read.need == Read::Need::previous)
        step.layout.history_frames = std::max(step.layout.history_frames, input.frames);
}

} // namespace lamina
