#pragma once

#include <lamina/app/demo.hpp>
#include <lamina/app/options.hpp>

// From INPUT and the options to a scene, a camera and a pipeline. None of this needs a context.
namespace lamina {

// The demo that INPUT names, if it is one that draws by itself.
const DemoType* self_drawing_demo(const Options& options);

// The demo's scene or the model, with daylight if it has no light, and with --env and --shading. Not with --lights.
StagedScene stage_input(const Options& options);

// Adds the lamps of --lights.
void add_lamps(Scene& scene, const Options& options);

// One with no name goes by its number.
std::vector<std::string> camera_names(const Scene& scene);

Camera choose_camera(const Scene& scene, const Options& options);

// After an edit, options may name what is no longer there.
enum class Stale { refuse, skip };

// The pipeline with the added shaders, then the scene's own switches and settings, the preset's, and the options'. The
// program's own passes are in it too, switched off.
Pipeline make_pipeline(const std::string& name, const StagedScene& staged, const Options& options,
                       Stale stale = Stale::refuse);

// All that make_pipeline needs of it.
StagedScene without_assets(const StagedScene& staged);

// Finds the mistakes that it can without a model, which may take long to load.
void check_pipeline(const std::string& name, const Options& options);

} // namespace lamina
