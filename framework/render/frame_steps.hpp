#pragma once

#include <lamina/graph/pipeline.hpp>

namespace lamina {

// What a frame is drawn for.
struct Output {
    bool raw = false;     // floats for an EXR file, and not a picture for the screen
    std::string resource; // empty for the frame itself: the final picture or, if raw, radiance in the scene's units
    std::vector<std::string> also; // resources to make although nothing reads them, for Shot::observer
};

struct FrameSteps {
    std::vector<Step> steps;
    std::string output; // the resource that holds the result
};

// The pipeline's steps, with those that every frame has around them: the background, the lamps, and the way out.
FrameSteps record_frame(const Pipeline& pipeline, const Frame& frame, const Output& output);

} // namespace lamina
