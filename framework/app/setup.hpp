#pragma once

#include <lamina/app/demo.hpp>
#include <lamina/app/options.hpp>
#include <lamina/graph/pipeline.hpp>

// From INPUT and the options to a scene, a camera and a pipeline. None of this needs a context.
namespace lamina {

// The demo that INPUT names, if it is one that draws by itself.
const DemoType* self_drawing_demo(const Options& options);

// The demo's scene or the model, with daylight if it has no light, and with --env and --shading. Not with --lights.
StagedScene stage_input(const Options& options);

// Adds the lamps of --lights.
void add_lamps(Scene& scene, const Options& options);

Camera choose_camera(const Scene& scene, const Options& options);

// The pipeline, then the scene's own switches and settings, then the options'.
Pipeline make_pipeline(const std::string& name, const StagedScene& staged, const Options& options);

} // namespace lamina
