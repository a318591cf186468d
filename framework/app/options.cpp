#include <lamina/app/option_values.hpp>
#include <lamina/base/text.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace lamina {
namespace {

// Declares the options of one command.
class Declare {
public:
    Declare(CLI::App& app, Options& options, const std::string& name, const std::string& help)
        : command_(*app.add_subcommand(name, help)), options_(options) {}

    Declare& input(const std::string& name, const std::string& help, bool required = false) {
        command_.add_option(name, options_.input, help)->type_name("")->required(required);
        return *this;
    }

    Declare& file(const std::string& names, std::string& path, const std::string& help, bool required = false) {
        command_.add_option(names, path, help)->type_name("FILE")->required(required);
        return *this;
    }

    // What is drawn.
    Declare& scene(bool lists) {
        list("--lights", "N", "Add N moving point lights", options_.lights, parse_light_count, lists);
        value("--env", "FILE|LEVEL|sky|none", "Light and background: a panorama, a folder of six faces, or a radiance",
              options_.environment, parse_environment);
        value("--shading", "phong|pbr", "One model for every material", options_.shading, parse_shading);
        command_.add_flag("--strict", options_.strict, "Fail on warnings, driver errors and NaN pixels");
        return *this;
    }

    // How it is drawn.
    Declare& frame(bool lists, const std::string& frames_help) {
        const auto text = [](std::string_view given) { return std::string(given); };
        list("--pipeline", "NAME|FILE", "A built-in pipeline, or a TOML file", options_.pipelines, text, lists);
        list("--size", "WxH", "In pixels; 1280x720 if not given", options_.sizes, parse_size, lists);
        switches("--enable", "Switch passes on", true);
        switches("--disable", "Switch passes off", false);
        each("--set", "PASS.PARAM=VALUE", "Set a parameter; repeatable",
             [&options = options_](const std::string& given) {
                 parse_assignment(given);
                 options.settings.push_back(given);
             });
        value("--camera", "NAME", "One of the scene's cameras", options_.camera, text);
        value("--eye", "X,Y,Z", "Where the camera is", options_.eye, parse_point);
        value("--target", "X,Y,Z", "What it looks at", options_.target, parse_point);
        value("--fov", "DEGREES", "Its vertical field of view", options_.fov, parse_fov);
        value("--time", "SECONDS", "The time of frame 0", options_.time, parse_number);
        value("--frames", lists ? "N" : "N|A:B", frames_help, options_.frames, parse_frames);
        if (lists) return *this;
        value("--fps", "N", "Frames per second of --frames; 30 if not given", options_.fps, parse_fps);
        value("--show", "RESOURCE", "Output this resource: depth, normal, ao ...", options_.show, text);
        return *this;
    }

private:
    // `take` is called as each use of the option is read, so their order is kept.
    void each(const std::string& name, const std::string& type, const std::string& help,
              const std::function<void(const std::string&)>& take) {
        const auto call = [name, take](const std::string& given) { at_place<UsageError>(name, [&] { take(given); }); };
        command_.add_option_function<std::string>(name, call, help)->type_name(type)->trigger_on_parse();
    }

    template <class Value, class Parse>
    void value(const std::string& name, const std::string& type, const std::string& help, Value& target, Parse parse) {
        each(name, type, help, [&target, parse](const std::string& given) { target = parse(given); });
    }

    template <class Value, class Parse>
    void list(const std::string& name, const std::string& type, const std::string& help, std::vector<Value>& values,
              Parse parse, bool several) {
        each(name, several ? type + ",..." : type, help, [&values, parse, several](const std::string& given) {
            if (!several) values = {parse(given)};
            for (const std::string& item : several ? split(given, ',') : std::vector<std::string>())
                if (std::ranges::count(values, parse(item)) == 0) values.push_back(parse(item));
        });
    }

    void switches(const std::string& name, const std::string& help, bool on) {
        each(name, "A,B", help, [&options = options_, on](const std::string& given) {
            for (const std::string& pass : split(given, ','))
                if (!pass.empty()) options.switches.emplace_back(pass, on);
        });
    }

    CLI::App& command_;
    Options& options_;
};

void declare_commands(CLI::App& app, Options& options) {
    const std::string input = "A demo's name or a model file";
    Declare(app, options, "demos", "List the demos");
    Declare(app, options, "passes", "List the passes, or describe one").input("NAME", "The pass to describe");
    Declare(app, options, "info", "Show the driver, and what an input holds").input("INPUT", input).scene(false);
    Declare(app, options, "view", "Open a window with a panel of passes")
        .input("INPUT", input)
        .file("-o,--output", options.output, "Save the last frame, without the panel")
        .scene(false)
        .frame(false, "Close after these frames");
    Declare(app, options, "render", "Draw into a file, with no display")
        .input("INPUT", input, true)
        .file("-o,--output", options.output, ".png, .jpg or .exr; %04d stands for the frame's number", true)
        .scene(false)
        .frame(false, "Draw frames 0 to N-1, or A to B-1");
    Declare(app, options, "bench", "Time pipelines side by side")
        .input("INPUT", input)
        .file("--json", options.json, "Write the results as JSON too")
        .scene(true)
        .frame(true, "Timed frames of each run; 20 if not given");
}

void require_known_command(CLI::App& app, std::string_view word) {
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({}))
        commands.push_back(command->get_name());
    if (!word.starts_with('-') && std::ranges::count(commands, word) == 0)
        throw UsageError("{}", unknown_name("command", word, commands).what());
}

} // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App app("A multi-pass rendering framework", "lamina");
    app.set_version_flag("--version", "lamina " LAMINA_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(32);
    declare_commands(app, options);
    if (argc > 1) require_known_command(app, argv[1]);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& done) {
        app.exit(done);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError("{}; see --help", error.what());
    }
    if (!app.get_subcommands().empty()) options.command = app.get_subcommands().front()->get_name();
    return options;
}

} // namespace lamina
