#include <lamina/base/text.hpp>
#include <lamina/graph/shader_files.hpp>
#include <lamina/graph/shader_knob.hpp>
#include <lamina/io/image_file.hpp>
#include <lamina/io/references.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Declaration = GlslOutline::Declaration;

constexpr std::string_view output_prefix = "out_";
constexpr std::string_view previous_prefix = "previous_";
constexpr int max_buffer_bytes = 128 << 20; // what every driver has room for
constexpr int max_side = 16384;
constexpr int max_history = 256;
constexpr size_t max_declarations = 512;

// "half", "1/4" or "256x256"
std::optional<Size> size_named(const std::string& word) {
    const std::map<std::string, Size> names{
        {"full", Size::full}, {"half", Size::half}, {"quarter", Size::divided_by(4)}};
    if (names.contains(word)) return names.at(word);
    if (word.find_first_of("0123456789") != 0) return std::nullopt;
    const auto side = [&](const std::string& number) {
        const int value = parse_integer(number);
        if (value < 1 || value > max_side) throw Error("'{}' is no size: its numbers go from 1 to {}", word, max_side);
        return value;
    };
    if (word.starts_with("1/")) return Size::divided_by(side(word.substr(2)));
    const std::vector<std::string> sides = split(word, 'x');
    if (sides.size() != 2) throw Error("'{}' is no size; write half, 1/4 or 256x256", word);
    return Size::of({side(sides[0]), side(sides[1])});
}

Format usual_format(const std::string& type) {
    const std::map<std::string, Format> formats{
        {"float", Format::R16F},     {"vec2", Format::RG16F},     {"uint", Format::R32UI},    {"uvec2", Format::RG32UI},
        {"uvec3", Format::RGBA32UI}, {"uvec4", Format::RGBA32UI}, {"uimage2D", Format::R32UI}};
    return formats.contains(type) ? formats.at(type) : Format::RGBA16F;
}

void annotate(ShaderInterface::Output& output, std::string_view text) {
    while (!text.empty()) {
        const std::string word = lower_case(take_word(text));
        const std::optional<Format> format = gl::find_format(word);
        if (format && info(*format).encoding != gl::Encoding::depth)
            output.format = format;
        else if (const std::optional<Size> size = size_named(word))
            output.size = size;
        else
            throw Error("'{}' is neither a format nor a size; write them as in //@ RGBA16F half", word);
    }
}

std::optional<Format> format_in_layout(const Declaration& declaration) {
    for (const auto& item : declaration.layout)
        if (const std::optional<Format> format = gl::find_format(item.first)) return format;
    if (declaration.type.find("image") <= 1 && !declaration.is("writeonly"))
        throw Error("its layout needs one of lamina's formats, such as layout(rgba16f)");
    return std::nullopt;
}

size_t buffer_bytes(std::string_view text) {
    const std::string number = take_word(text);
    if (lower_case(text) != "bytes") throw Error("a buffer that is written needs its size, as in //@ 1024 bytes");
    const int bytes = parse_integer(number);
    if (bytes < 1 || bytes > max_buffer_bytes) throw Error("a buffer holds from 1 to {} bytes", max_buffer_bytes);
    return static_cast<size_t>(bytes);
}

ShaderInterface::Output output_of(const Declaration& declaration) {
    const bool named = declaration.name.starts_with(output_prefix);
    ShaderInterface::Output output{.name = declaration.name,
                                   .resource =
                                       named ? lower_case(declaration.name.substr(output_prefix.size())) : "color",
                                   .usual_format = usual_format(declaration.type)};
    if (declaration.kind == Declaration::Kind::block) {
        output.bytes = buffer_bytes(declaration.annotation.value_or(""));
        return output;
    }
    annotate(output, declaration.annotation.value_or(""));
    if (declaration.layout.contains("location")) output.location = parse_integer(declaration.layout.at("location"));
    if (const std::optional<Format> format = format_in_layout(declaration)) {
        if (output.format.value_or(*format) != format) throw Error("its layout has another format; give only that");
        output.format = format;
    }
    const auto holds_integers = [](Format format) { return info(format).encoding == gl::Encoding::integer; };
    if (output.format && holds_integers(*output.format) != holds_integers(output.usual_format))
        throw Error("a {} cannot be stored as {}; change one of them", declaration.type, info(*output.format).name);
    return output;
}

// From `image "FILE" WORDS`, after its first word.
void load_picture(ShaderInterface::Input& input, std::string_view text, const Path& folder) {
    static std::atomic<int> loaded = 0;
    const size_t close = text.find('"', 1);
    if (!text.starts_with('"') || close == std::string_view::npos)
        throw Error("the file's name needs quotes, as in //@ image \"noise.png\"");
    const std::string name(text.substr(1, close - 1));
    note_use(folder / name);
    const std::optional<Path> file = find_reference(folder, name);
    if (!file) throw Error("cannot find the image '{}'; give its path from this file's folder", name);

    ShaderInterface::Picture picture{.serial = ++loaded};
    gl::Sampling sampling = TextureMap{}.sampling;
    for (text = trim(text.substr(close + 1)); !text.empty();) {
        const std::string word = lower_case(take_word(text));
        if (word == "srgb")
            picture.format = Format::SRGB8_A8;
        else if (word == "clamp")
            sampling.wrap_u = sampling.wrap_v = gl::Wrap::clamp;
        else if (word == "nearest")
            sampling = {gl::Filter::nearest, gl::Filter::nearest, gl::MipFilter::none, sampling.wrap_u,
                        sampling.wrap_v};
        else
            throw unknown_name("way to read an image", word, {"srgb", "clamp", "nearest"});
    }
    if (extension_of(*file) == ".hdr" || extension_of(*file) == ".exr") {
        picture.image = load_float_image(*file);
        picture.format = Format::RGBA32F;
    } else {
        picture.image = load_image(*file);
    }
    input.read.sampling = sampling;
    input.picture = std::make_shared<const ShaderInterface::Picture>(std::move(picture));
}

ShaderInterface::Input input_of(const Declaration& declaration, const gl::ShaderFile& file) {
    ShaderInterface::Input input{
        {.resource = lower_case(declaration.name), .alias = declaration.name, .place = declaration.place}};
    input.format = format_in_layout(declaration);
    Read& read = input.read;
    if (declaration.is_conditional || is_builtin(file)) read.need = Read::Need::optional;
    if (read.resource.starts_with(previous_prefix)) {
        read.resource.erase(0, previous_prefix.size());
        read.need = Read::Need::previous;
    }
    const std::string annotation = declaration.annotation.value_or("");
    std::string_view text = annotation;
    const std::string word = lower_case(take_word(text));
    if (word == "image") {
        load_picture(input, text, Path(file.name).parent_path());
        read.need = Read::Need::required;
    } else if (word == "or") {
        read.need = Read::Need::stand_in;
        read.stand_in = vec4(static_cast<float>(parse_number(text)));
    } else if (word == "frames" && read.need == Read::Need::previous) {
        input.frames = parse_integer(text);
        if (input.frames < 1 || input.frames > max_history) throw Error("it may ask for 1 to {} frames", max_history);
    } else if (!word.empty()) {
        throw Error("'//@ {}' means nothing here; write //@ image \"FILE\", or //@ or 1 for a stand-in", annotation);
    }
    return input;
}

void add_knob(std::vector<ShaderInterface::Knob>& knobs, const Declaration& uniform) {
    const std::optional<ShaderInterface::Knob> knob = knob_of(uniform);
    if (!knob) return;
    const auto same = std::ranges::find_if(
        knobs, [&](const auto& other) { return lower_case(other.name) == lower_case(knob->name); });
    if (same == knobs.end())
        knobs.push_back(*knob);
    else if (same->name != knob->name)
        throw Error("--set cannot tell '{}' from '{}'; rename one", knob->name, same->name);
    else if (uniform.annotation)
        *same = *knob;
}

void add(ShaderInterface& interface, const Declaration& declaration, const gl::ShaderFile& file) {
    if (interface.knobs.size() + interface.inputs.size() + interface.outputs.size() > max_declarations)
        throw Error("a pass has at most {} parameters, inputs and outputs", max_declarations);
    const bool shared = declaration.is("uniform") || declaration.is("buffer");
    const bool opaque = declaration.type.find("sampler") <= 1 || declaration.type.find("image") <= 1;
    const bool resource = shared && (opaque || declaration.kind == Declaration::Kind::block);
    if (resource && !declaration.name.starts_with(output_prefix)) {
        interface.inputs.push_back(input_of(declaration, file));
    } else if (is_builtin(file)) {
        return;
    } else if (resource ||
               (declaration.is("out") && declaration.kind == Declaration::Kind::variable && interface.has_outputs)) {
        interface.outputs.push_back(output_of(declaration));
    } else if (shared) {
        add_knob(interface.knobs, declaration);
    } else if (declaration.annotation) {
        throw Error("'{}' is no uniform and no output, so it takes no //@; declare it as `uniform`", declaration.name);
    }
}

void add(ShaderInterface& interface, std::string_view annotation) {
    std::string_view text = annotation;
    const std::string word = lower_case(take_word(text));
    if (word == "stage") {
        interface.stage = stage_named(text);
    } else if (word == "reach") {
        interface.reach = std::abs(static_cast<float>(parse_number(text)));
    } else if (word == "threads") {
        interface.threads = size_named(lower_case(text));
        if (!interface.threads) throw Error("'{}' is no size; write full, half, 1/4 or 256x1", text);
    } else {
        throw Error("'//@ {}' is none of stage, reach and threads; put it at the end of its uniform's line",
                    annotation);
    }
}

void add(ShaderInterface& interface, const GlslOutline& outline) {
    if (const std::optional<std::string> place = outline.unclosed())
        throw Error("{}: a bracket that opens from here on is never closed; add the missing one", *place);
    for (const Declaration& declaration : outline.declarations())
        at_place(declaration.place, [&] { add(interface, declaration, outline.file()); });
    for (const GlslOutline::Annotation& annotation : outline.loose_annotations())
        at_place(annotation.place, [&] { add(interface, annotation.text); });
}

std::vector<gl::ShaderFile> includes_of(const gl::ShaderFile& file) {
    std::vector<gl::ShaderFile> found;
    const auto find = [&](const std::string& name, const std::string& from) {
        std::optional<gl::ShaderFile> included =
            name.starts_with("hooks/") && is_builtin({from}) ? gl::ShaderFile{name, ""} : included_file(name, from);
        if (included && std::ranges::count(found, included->name, &gl::ShaderFile::name) == 0)
            found.push_back(*included);
        return included;
    };
    const gl::ShaderSource expanded(gl::ShaderStage::fragment, file, {}, find);
    return found;
}

} // namespace

bool ShaderInterface::mentions(std::string_view word) const {
    const auto has_it = [&](const GlslOutline& outline) {
        return !is_builtin(outline.file()) && outline.mentions(word);
    };
    return std::ranges::any_of(files, has_it) || std::ranges::any_of(includes, has_it);
}

ShaderInterface read_interface(const std::vector<std::string>& files, bool has_outputs) {
    ShaderInterface interface { .has_outputs = has_outputs };
    std::set<std::string> seen;
    for (const std::string& name : files) {
        add(interface, interface.files.emplace_back(shader_file(name)));
        for (const gl::ShaderFile& included : includes_of(interface.files.back().file())) {
            interface.lit |= included.name == "shaders/common/lighting.glsl";
            if (!seen.insert(included.name).second || (is_builtin(included) && !has_outputs)) continue;
            add(interface, interface.includes.emplace_back(included));
        }
    }
    std::ranges::stable_sort(interface.outputs, {}, &ShaderInterface::Output::location);
    return interface;
}

} // namespace lamina
