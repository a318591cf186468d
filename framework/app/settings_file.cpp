#include <lamina/app/demo.hpp>
#include <lamina/app/settings_file.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/environment.hpp>
#include <lamina/io/image_output.hpp>
#include <lamina/io/scene_file/values.hpp>
#include <lamina/platform/folders.hpp>

#include <algorithm>

namespace lamina {
namespace {

namespace fs = std::filesystem;

// The words that are no built-in name.
std::vector<std::string*> paths_in(Options& options) {
    std::vector<std::string*> paths;
    if (find_demo(options.input) == nullptr) paths.push_back(&options.input);
    for (std::string& pipeline : options.pipelines)
        if (std::ranges::count(builtin_pipelines(), plain_name(pipeline)) == 0) paths.push_back(&pipeline);
    for (AddedShader& shader : options.added)
        paths.push_back(&shader.file);
    if (options.environment && !uniform_environment(*options.environment) && plain_name(*options.environment) != "sky")
        paths.push_back(&*options.environment);
    return paths;
}

// The file's own name stays, though it be a link: its extension and its neighbours matter.
Path full_path(const Path& path) {
    const Path whole = fs::absolute(path);
    return (fs::weakly_canonical(whole.parent_path()) / whole.filename()).lexically_normal();
}

Path common_folder(const Path& a, const Path& b) {
    Path common = a;
    while (!lies_in(b, common) && common.has_relative_path())
        common = common.parent_path();
    return common;
}

// A way up to the root, or down through the home folder, would spell out where the user keeps things.
std::string portable(const Path& path, const Path& folder) {
    const Path target = full_path(path);
    const Path home = home_folder().empty() ? Path() : fs::weakly_canonical(home_folder());
    const bool at_home = home.has_relative_path() && lies_in(target, home);
    const auto from = [&](const Path& start) {
        const Path relative = target.lexically_relative(start);
        return (relative.has_parent_path() ? relative : "." / relative).generic_string(); // never a demo's name
    };
    for (const Path& start : {folder, fs::current_path()}) {
        const Path common = common_folder(start, target);
        if (at_home ? lies_in(common, home) : common.has_relative_path()) return from(start);
    }
    return at_home ? "~/" + target.lexically_relative(home).generic_string() : from(folder);
}

// Either may have moved since, so the file's bare name is tried too.
std::string located(const std::string& path, const Path& folder) {
    const Path stored = path.starts_with("~/") ? home_folder() / path.substr(2) : Path(path);
    for (const Path& name : {stored, stored.filename()})
        for (const Path& start : {folder, fs::current_path()})
            if (fs::exists(start / name)) return (start / name).lexically_normal().string();
    throw Error("it was made from {}, which is neither there nor here; put that file beside it", path);
}

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_-+=.,:/@%").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

} // namespace

bool carries_settings(const std::string& file) {
    return extension_of(file) == ".png" || extension_of(file) == settings_extension;
}

std::string settings_text(Options options, const Path& file) {
    for (std::string* path : paths_in(options))
        *path = portable(*path, full_path(file).parent_path());
    std::string text = fmt::format("format = 1\ninput = {}\noptions = [\n", toml_string(options.input));
    for (const std::string& argument : picture_arguments(options))
        text += fmt::format("    {},\n", toml_string(argument));
    return text + "]\n";
}

Options load_settings(const Path& file) {
    using namespace scene_file;
    std::optional<std::string> text = read_text(file);
    if (extension_of(file) == ".png") text = at_place(file.string(), [&] { return settings_in_png(*text); });
    if (!text)
        throw Error("{}: this picture carries no settings: lamina did not make it, or an editor dropped them",
                    file.string());

    std::string input;
    std::vector<std::string> arguments;
    const auto read_arguments = [&](const Value& list) {
        for (const Value& argument : list_of(list))
            arguments.push_back(text_of(argument));
    };
    read_table(
        parse_toml(*text, file.string()),
        {{"format"}, {"input", [&](const Value& value) { input = text_of(value); }}, {"options", read_arguments}});
    return at_place(file.string(), [&] {
        if (input.empty() || carries_settings(input)) throw Error("`input` must name a demo, a model or a scene file");
        Options options = parse_picture_arguments(arguments);
        options.input = input;
        options.reopened = true;
        for (std::string* path : paths_in(options))
            *path = located(*path, full_path(file).parent_path());
        return options;
    });
}

std::string command_line(const Options& options) {
    std::string line = fmt::format("{} view {}", shell_word(program_name()),
                                   shell_word(options.input.starts_with('-') ? "./" + options.input : options.input));
    for (const std::string& argument : picture_arguments(options))
        line += " " + shell_word(argument);
    return line;
}

} // namespace lamina
