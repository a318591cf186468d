#pragma once

#include <lamina/graph/graph.hpp>

#include <memory>

namespace lamina {

// The parts of a frame, in order. A pass's stage is its usual place.
enum class Stage {
    surfaces,        // hooks that change meshes and materials
    culling,         // draw lists and light lists
    shadows,         //
    geometry,        // `depth`, and the G-buffer
    before_lighting, //
    lighting,        // opaque surfaces reach `color`
    after_lighting,  // `color` is complete radiance after this
    camera_effects,  // bloom, exposure
    tone_mapping,    // `color` is display-encoded after this
    display,         // anti-aliasing, overlays
    diagnostics,     // views that take the picture's place
};

std::string_view name_of(Stage stage);

// Throws, suggesting the nearest name, if there is none.
Stage stage_named(std::string_view name);

// What the pixels of a pass in Stage::display line up with.
enum class Alignment {
    scene,  // `depth` and the like
    color,  // whatever that holds
    screen, // it bends the picture or covers part of it, so passes that are added and need the scene go before it
};

// A technique. `record` is called every frame and only describes steps.
class Pass : public Tunable {
public:
    virtual void record(Graph& graph) = 0;

    // While the pass is on, it may change the frame's lights, camera or detail before any pass records.
    virtual void adjust(Frame& /*frame*/) {}

    virtual Alignment alignment() const { return Alignment::scene; }

    // A paragraph for `lamina study`, below the pass's one line.
    virtual std::string explanation() const { return ""; }
};

// A second base for a pass that adds to a scene before that goes to the GPU, whether the pass is on or off.
class Preparing {
public:
    // It may be called more than once.
    virtual void prepare(Scene& scene) const = 0;

protected:
    ~Preparing() = default;
};

struct PassType {
    std::string name;
    Stage stage;
    std::string description;
    std::function<std::unique_ptr<Pass>()> make;
    bool built_in = false;
};

// Every pass in the program, by stage and then by name.
const std::list<PassType>& pass_types();

// Throws, suggesting the nearest name, if there is none.
const PassType& pass_type(std::string_view name);

// A later pass of the same name replaces the earlier one, so a program can swap a built-in pass for its own.
bool register_pass(PassType type);

template <class Type>
bool register_pass(bool built_in, const char* name, Stage stage, const char* description = "") {
    return register_pass({name, stage, description, [] { return std::make_unique<Type>(); }, built_in});
}

} // namespace lamina

#ifndef LAMINA_BUILT_IN
#define LAMINA_BUILT_IN false
#endif

// LAMINA_PASS(Ssao, "ssao", Stage::before_lighting, "One line for the panel");
#define LAMINA_PASS(Type, ...)                                                                                         \
    [[maybe_unused]] const bool registered_##Type = ::lamina::register_pass<Type>(LAMINA_BUILT_IN, __VA_ARGS__)
