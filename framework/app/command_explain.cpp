// The commands that explain a frame: `graph` and `study`.
#include <lamina/app/commands.hpp>
#include <lamina/app/scene_subject.hpp>
#include <lamina/base/files.hpp>
#include <lamina/graph/plan_text.hpp>
#include <lamina/measure/study.hpp>
#include <lamina/platform/headless_context.hpp>

namespace lamina {

void show_graph(const Options& options) {
    const std::string extension = extension_of(options.output);
    const bool graphviz = extension == ".dot" || extension == ".gv";
    if (!options.output.empty() && !graphviz && extension != ".txt")
        throw UsageError("{}: the output's name must end in .dot or .txt", options.output);
    if (!options.output.empty()) require_writable(options.output);
    PreparedScene prepared = prepare_scene(options);

    const HeadlessContext context(options.driver(), options.device);
    SceneSubject subject(std::move(prepared));
    subject.shot.sample.count = options.samples;
    subject.shot.timed = subject.shot.counted = true;
    Renderer& renderer = subject.renderer;
    renderer.use_clock(Clock::cpu_fenced);
    subject.draw(options.size(), options.time, {});
    std::map<size_t, std::string> drawn;
    for (const StepCost& cost : renderer.step_costs())
        if (cost.primitives > 1)
            drawn[cost.step] = fmt::format("{} triangles, {} fragments", cost.primitives, cost.fragments);
    const std::string text = graphviz ? plan_as_dot(renderer.plan(), renderer.layouts())
                                      : plan_as_text(renderer.plan(), renderer.layouts(), drawn);
    enforce_strictness(options);
    options.output.empty() ? fmt::print("{}", text) : write_file(options.output, text);
}

void study(const Options& options) {
    if (extension_of(options.output) != ".html" && extension_of(options.output) != ".htm")
        throw UsageError("{}: the output's name must end in .html", options.output);
    if (options.samples > 1) throw UsageError("--samples: a study is of one frame");
    require_writable(options.output);
    PreparedScene prepared = prepare_scene(options);

    const HeadlessContext context(options.driver(), options.device);
    SceneSubject subject(std::move(prepared));
    subject.draw(options.size(), options.time, {});
    const Study made = study_frame(subject.renderer, subject.pipeline, subject.shot);
    enforce_strictness(options);
    write_file(options.output, study_as_html(made, Path(options.input).filename().string()));
}

} // namespace lamina
