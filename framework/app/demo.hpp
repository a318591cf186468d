#pragma once

#include <lamina/gl/framebuffer.hpp>
#include <lamina/graph/pipeline.hpp>
#include <lamina/platform/input.hpp>
#include <lamina/scene/scene.hpp>

#include <functional>
#include <memory>

namespace lamina {

struct DemoFrame {
    const gl::Framebuffer& target; // bound already: RGBA8 colour, shown as it is, and depth
    double time;                   // seconds
    const Input& input;
};

// A program that draws with the gl:: wrappers, with no graph and no scene. It is made once a context is current.
class Demo : public Tunable {
public:
    virtual void draw(const DemoFrame& frame) = 0;

    // Lines for the panel, such as the demo's keys or what it counted in its last frame.
    virtual std::string status() const { return ""; }
};

// A scene, and how its author wants it drawn.
struct StagedScene {
    Scene scene;
    std::string pipeline = "deferred";
    std::vector<AddedShader> added;
    std::vector<std::string> settings;                  // PASS.PARAMETER=VALUE, kept in any pipeline
    std::vector<std::pair<std::string, bool>> switches; // passes to enable or disable, likewise
    std::vector<std::string> controls;                  // PASS or PASS.PARAMETER: what the panel shows first
};

// Has one of the two functions.
struct DemoType {
    std::string name;
    std::string description;
    std::function<std::unique_ptr<Demo>()> make;
    std::function<StagedScene()> stage;
    bool built_in = true;
};

// What `view` shows when it is given nothing: the program's own demo, or else the showcase.
inline const std::string showcase = "harbor";
std::string default_input();

// By name.
const std::vector<DemoType>& demo_types();
const DemoType* find_demo(std::string_view name);
bool register_demo(DemoType type);

} // namespace lamina

// LAMINA_DEMO(Triangle, "triangle", "One line for `lamina demos`");
#define LAMINA_DEMO(Type, name, description)                                                                           \
    [[maybe_unused]] const bool registered_##Type = ::lamina::register_demo(                                           \
        {name, description, [] { return std::unique_ptr<::lamina::Demo>(new (Type)); }, {}, LAMINA_BUILT_IN})

// The same for a function that returns a StagedScene.
#define LAMINA_SCENE(function, name, description)                                                                      \
    [[maybe_unused]] const bool registered_##function =                                                                \
        ::lamina::register_demo({name, description, {}, function, LAMINA_BUILT_IN})
