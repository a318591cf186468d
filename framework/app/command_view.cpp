#include <lamina/app/commands.hpp>
#include <lamina/app/panel/panel.hpp>
#include <lamina/platform/offload.hpp>

namespace lamina {

void view(const Options& options) {
    if (extension_of(options.output) == ".exr") throw UsageError("{}: only `render` writes EXR files", options.output);
    if (!options.output.empty()) check_picture_file(options.output, options);
    const Offload offload(options.device);
    FileWatch watch;
    Loader loader;
    loader.start({options});
    if (loader.is_done(std::chrono::milliseconds(300))) loader.throw_if_failed(); // most mistakes need no window

    Window window("lamina", options.size(), options.driver());
    offload.check();
    window.set_vsync(options.vsync);
    Workbench workbench(options, loader, watch);
    Panel panel(window, workbench, options.panel);
    const int frames = options.frames ? options.frames->end - options.frames->first : std::numeric_limits<int>::max();
    while (workbench.frames_drawn() < frames && panel.show_frame())
        enforce_strictness(options);
    if (options.output.empty()) return;
    if (workbench.subject() == nullptr) throw Error("{}: there is no last frame to save", options.output);
    workbench.save_picture(options.output);
}

} // namespace lamina
