#pragma once

#include <lamina/graph/step.hpp>

namespace lamina {

// What a frame's steps come to: which of them run, and where every resource lives.
struct Plan {
    // One version of a name, from the step that creates it through those that update it.
    struct Resource {
        std::string name;
        ResourceKind kind = ResourceKind::texture;
        gl::TextureShape shape;
        size_t bytes = 0;
        size_t first = 0; // its lifetime, as indices into `steps`
        size_t last = 0;
        bool kept = false;             // it must survive into the next frame
        bool has_history = false;      // the next frame reads it, so it takes turns between two textures
        std::optional<size_t> texture; // in `textures`; with history, this one and the next
    };

    struct Target {
        size_t resource = 0;
        bool fresh = false; // the step finds garbage in the slice that it writes
        bool clear = false;
        bool stored = false; // as an image, and not attached
    };

    struct Running {
        size_t step = 0;                          // among the recorded steps
        std::vector<std::optional<size_t>> reads; // one per read; empty where nothing wrote it
        std::vector<Target> writes;               // one per write
        std::vector<size_t> inputs;               // the steps whose results it takes, as indices into `steps`
        std::vector<Hook> hooks;                  // those whose resources are there
        bool barrier = false;                     // after it, for what its shaders stored
        bool beside_previous = false;             // it may run on another thread while the step before does
    };

    struct Dropped {
        size_t step = 0;
        std::string reason;
    };

    std::vector<Running> steps;
    std::vector<Dropped> dropped;
    std::vector<Resource> resources;
    std::vector<gl::TextureShape> textures;
    size_t output = 0;      // in `resources`
    int history_frames = 0; // how many earlier frames this one depends on
};

// Plans the steps that lead to the last version of `output`, and of any of `also` that can be made. A pure function.
// Errors name the pass and the fix.
Plan compile(const std::vector<StepLayout>& steps, const std::string& output,
             const std::vector<std::string>& also = {});

} // namespace lamina
