#include <lamina/app/demo.hpp>
#include <lamina/app/option_values.hpp>
#include <lamina/app/settings_file.hpp>
#include <lamina/base/inputs.hpp>
#include <lamina/base/text.hpp>
#include <lamina/io/settings.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace lamina {
namespace {

// Declares the options of one command.
class Declare {
public:
    Declare(CLI::App& command, Options& options) : command_(command), options_(options) {}
    Declare(CLI::App& app, Options& options, const std::string& name, const std::string& help)
        : Declare(*app.add_subcommand(name, help), options) {}

    CLI::App& command() { return command_; }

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
        value("--scene", "NAME", "One of a glTF file's scenes, by name or number", options_.model.scene, text);
        value("--variant", "NAME", "One of its variants of materials", options_.model.variant, text);
        value("--animation", "NAME", "One of its animations", options_.model.animation, text);
        value("--device", "NUMBER|NAME", "The GPU to draw on, from those that `lamina info` lists", options_.device,
              parse_device);
        value("--profile", "gpu|software", "Make the choices that suit that kind of driver", options_.profile,
              parse_profile);
        command_.add_flag("--strict", options_.strict, "Fail on warnings, driver errors and NaN pixels");
        return *this;
    }

    // How it is drawn.
    Declare& frame(bool lists, const std::string& frames_help = "") {
        list("--pipeline", "NAME|FILE", "A built-in pipeline, or a TOML file", options_.pipelines, text, lists);
        value("--quality", "low|medium|high", "One of the pipeline's presets; high if not given", options_.quality,
              parse_quality);
        list("--size", "WxH", "In pixels; 1280x720 if not given", options_.sizes, parse_size, lists);
        shaders();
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
        value("--ortho", "HEIGHT", "A parallel projection that is so high", options_.orthographic_height, parse_length);
        value("--time", "SECONDS", "The time of frame 0", options_.time, parse_number);
        if (!frames_help.empty()) value("--frames", lists ? "N" : "N|A:B", frames_help, options_.frames, parse_frames);
        if (lists) return *this;
        value("--fps", "N", "Frames per second of --frames; 30 if not given", options_.fps, parse_fps);
        value("--show", "RESOURCE", "Output this resource: depth, normal, ao ...", options_.show, text);
        value("--samples", "N", "Average N frames into a still with soft light", options_.samples, parse_samples);
        command_.add_flag("--transparent", options_.transparent, "Write the background as alpha");
        return *this;
    }

    Declare& starters() {
        std::vector<CLI::Option*> flags;
        for (const auto& [name, help] : {std::pair("surface", "Hooks into vertices and surfaces"),
                                         {"cpp", "A CMake project with a C++ pass and its test"},
                                         {"intro", "A CMake project that draws with the OpenGL wrappers alone"}}) {
            const auto choose = [&starter = options_.starter, name] { starter = name; };
            CLI::Option* flag = command_.add_flag_callback(std::string("--") + name, choose, help);
            for (CLI::Option* other : flags)
                flag->excludes(other);
            flags.push_back(flag);
        }
        return *this;
    }

    Declare& window() {
        value("--scale", "SHARE", "Draw at this share of the window's size", options_.scale, parse_scale);
        command_.add_flag("!--no-panel", options_.panel, "Start with the panel hidden");
        command_.add_flag("!--no-vsync", options_.vsync, "Draw as fast as possible, without waiting for the monitor");
        return *this;
    }

    Declare& benchmark() {
        Options::Bench& bench = options_.bench;
        list("--light-radius", "LENGTH", "Of the added lights; it suits the scene if not given", bench.radii,
             parse_light_radius, true);
        list("--overdraw", "N", "Put N-1 perforated screens before the scene", bench.overdraws, parse_overdraw, true);
        list("--msaa", "N", "Samples a pixel, for the pipelines that can multisample", bench.msaas, parse_msaa, true);
        each("--sweep", "AXIS,...|all", "Vary one at a time: lights, radius, size, overdraw, msaa",
             [&bench](const std::string& given) {
                 std::ranges::copy(parse_axes(given), std::back_inserter(bench.sweeps));
             });
        value("--budget", "SECONDS", "For each combination; 13 if not given", bench.budget, parse_budget);
        value("--json", "FILE", "Write the results as JSON", bench.json, parse_file_name);
        value("--csv", "FILE", "Write them as a table", bench.csv, parse_file_name);
        value("--report", "FILE.html", "Write them as a page with plots and pictures", bench.report, parse_file_name);
        value("--baseline", "FILE", "An earlier --json; the status is 1 if a run has got slower", bench.baseline,
              parse_file_name);
        value("--tolerance", "PERCENT", "How much slower is no regression; 20 if not given", bench.tolerance,
              parse_percent);
        return *this;
    }

    Declare& comparison() {
        command_.add_option("B", options_.second_input, "The other")->type_name("")->required();
        value("--min-psnr", "DB", "The status is 1 below this; 40 if not given", options_.least_db, parse_number);
        return *this;
    }

private:
    static std::string text(std::string_view given) { return std::string(given); }

    // An --after belongs to the --add before it, or if there is none yet to the first.
    void shaders() {
        std::vector<AddedShader>& added = options_.added;
        const size_t stored = added.size();
        each("--add", "FILE", "Add a .frag, .comp or .surface.glsl file as a pass; repeatable",
             [&added](const std::string& file) {
                 if (trim(file).empty()) throw Error("it needs a file");
                 (!added.empty() && added.back().file.empty() ? added.back() : added.emplace_back()).file = file;
             });
        each("--after", "PASS", "Where that pass goes; at the end if not given",
             [&added, stored](const std::string& pass) {
                 if (added.size() == stored) added.emplace_back();
                 if (!added.back().after.empty())
                     throw Error("it is given twice for one --add; put each after its own");
                 added.back().after = plain_name(pass);
             });
    }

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
    const std::string input = "A demo's name, a model, a scene file, or a PNG or .lamina file with settings";
    Declare(app, options, "demos", "List the demos");
    Declare(app, options, "passes", "List the passes, or describe one")
        .input("NAME", "The pass or shader file to describe");
    Declare(app, options, "info", "Show the devices, the driver, and what an input holds")
        .input("INPUT", input)
        .scene(false);
    Declare(app, options, "view", "Open a window with a panel of passes")
        .input("INPUT", input)
        .file("-o,--output", options.output, "Save the last frame, without the panel")
        .scene(false)
        .frame(false, "Close after these frames")
        .window();
    Declare(app, options, "render", "Draw into a file, with no display")
        .input("INPUT", input, true)
        .file("-o,--output", options.output, ".png, .jpg or .exr; %04d stands for the frame's number", true)
        .scene(false)
        .frame(false, "Draw frames 0 to N-1, or A to B-1")
        .command()
        .add_flag("--resume", options.resume, "Leave out the frames whose files are there");
    Declare(app, options, "bench", "Time pipelines side by side; with no lists, in the standard sweeps")
        .input("INPUT", input)
        .scene(true)
        .frame(true, "Timed frames of each run; as many as the budget holds if not given")
        .benchmark();
    Declare(app, options, "graph", "Print the frame's steps and resources")
        .input("INPUT", input, true)
        .file("-o,--output", options.output, "Write a .dot file for Graphviz, or a .txt file")
        .scene(false)
        .frame(false);
    Declare(app, options, "study", "Write a page that walks through the frame")
        .input("INPUT", input, true)
        .file("-o,--output", options.output, "An .html file", true)
        .scene(false)
        .frame(false);
    Declare(app, options, "diff", "Compare two pictures")
        .input("A", "A picture", true)
        .comparison()
        .file("-o,--output", options.output, "Write a heat map of the differences");
    Declare(app, options, "new", "Start a pass: NAME.frag, or a project in the folder NAME")
        .input("NAME", "Its name", true)
        .starters();
}

void require_known_command(CLI::App& app, std::string_view word) {
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({}))
        commands.push_back(command->get_name());
    if (!word.starts_with('-') && std::ranges::count(commands, word) == 0)
        throw UsageError("{}", unknown_name("command", word, commands).what());
}

void refuse_options_of_other_commands(CLI::App& app) {
    for (const std::string& word : app.remaining(true)) {
        const std::string option = word.substr(0, word.find('='));
        std::vector<std::string> takers;
        for (const CLI::App* command : app.get_subcommands({}))
            if (option.starts_with('-') && command->get_option_no_throw(option) != nullptr)
                takers.push_back("`" + command->get_name() + "`");
        if (!takers.empty()) throw UsageError("{}: it goes only after {}", option, join(takers));
    }
}

std::optional<Options> parse_onto(Options options, int argc, const char* const* argv) {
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
        refuse_options_of_other_commands(app);
        throw UsageError("{}; see --help", error.what());
    }
    if (!app.get_subcommands().empty()) options.command = app.get_subcommands().front()->get_name();
    if (!options.added.empty() && options.added.back().file.empty()) throw UsageError("--after: it needs an --add");
    if (options.command == "bench" && app.get_subcommand("bench")->count("--tolerance") > 0 &&
        options.bench.baseline.empty())
        throw UsageError("--tolerance: it needs a --baseline");
    return options;
}

// Takes out of `stored` what `given` replaces as a whole.
void make_way(Options& stored, const Options& given) {
    if (!given.pipelines.empty()) stored.pipelines.clear();
    if (!given.sizes.empty()) stored.sizes.clear();
    if (!given.lights.empty()) stored.lights.clear();
    if (given.fov || !given.camera.empty()) stored.orthographic_height.reset();
    if (!given.camera.empty()) {
        stored.eye = stored.target = std::nullopt;
        stored.fov.reset();
    }
    for (const AddedShader& shader : given.added)
        std::erase_if(stored.added, [&](const AddedShader& old) {
            return Path(old.file).filename() == Path(shader.file).filename();
        });
}

// Stored settings are not held to this, so that every picture opens.
void require_model_for(const ModelChoice& choice, const std::string& input) {
    for (const auto& [key, name] :
         {std::pair("scene", choice.scene), {"variant", choice.variant}, {"animation", choice.animation}}) {
        if (name.empty()) continue;
        if (extension_of(input) == ".toml")
            throw UsageError("--{0}: it is for a model file; in {1}, write {0} = {2} beside the object's `model`", key,
                             input, toml_string(name));
        if (input.empty() || find_demo(input) != nullptr) throw UsageError("--{}: it needs a model file as INPUT", key);
    }
}

} // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
    std::optional<Options> options = parse_onto({}, argc, argv);
    if (!options || options->command == "diff" || options->command == "new") return options;
    require_model_for(options->model, options->input);
    if (!carries_settings(options->input)) return options;
    Options stored = load_settings(options->input);
    require_model_for(options->model, stored.input);
    if (!options->output.empty()) allow_replacing(options->input); // the new picture carries the settings
    make_way(stored, *options);
    options = parse_onto(stored, argc, argv);
    options->input = stored.input;
    return options;
}

Options parse_picture_arguments(const std::vector<std::string>& arguments) {
    Options options;
    CLI::App app;
    app.set_help_flag();
    Declare(app, options).scene(false).frame(false);
    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        throw Error("{}", error.what());
    }
    if (!options.added.empty() && options.added.back().file.empty()) throw Error("--after needs an --add");
    return options;
}

std::vector<std::string> picture_arguments(const Options& options) {
    std::vector<std::string> words;
    const auto add = [&](const char* name, const auto& value) {
        if (const std::string text = fmt::format("{}", value); !text.empty())
            words.push_back(fmt::format("--{}={}", name, text));
    };
    const auto add_point = [&](const char* name, const std::optional<dvec3>& point) {
        if (point) add(name, fmt::format("{},{},{}", point->x, point->y, point->z));
    };
    add("scene", options.model.scene);
    add("variant", options.model.variant);
    add("animation", options.model.animation);
    if (!options.pipelines.empty()) add("pipeline", options.pipelines.front());
    add("quality", options.quality);
    add("size", fmt::format("{}x{}", options.size().x, options.size().y));
    if (!options.lights.empty()) add("lights", options.lights.front());
    add("env", options.environment.value_or(""));
    if (options.shading) add("shading", options.shading == Shading::pbr ? "pbr" : "phong");
    for (const AddedShader& shader : options.added) {
        add("add", shader.file);
        add("after", shader.after);
    }
    for (const auto& [pass, on] : options.switches)
        add(on ? "enable" : "disable", pass);
    for (const std::string& setting : options.settings)
        add("set", setting);
    add("show", options.show);
    add("camera", options.camera);
    add_point("eye", options.eye);
    add_point("target", options.target);
    if (options.fov) add("fov", *options.fov);
    if (options.orthographic_height) add("ortho", *options.orthographic_height);
    if (options.time) add("time", *options.time);
    if (options.fps != Options().fps) add("fps", options.fps);
    if (options.samples > 1) add("samples", options.samples);
    if (options.transparent) words.emplace_back("--transparent");
    if (options.profile) add("profile", name_of(*options.profile));
    return words;
}

} // namespace lamina
