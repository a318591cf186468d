#pragma once

#include <lamina/graph/shader_interface.hpp>

#include <deque>

// Passes that are nothing but shader files. Each is named after its last file: "toon" for toon.frag.
namespace lamina {

// A full-screen pass from a .frag, a compute pass from a .comp, or hooks from a .surface.glsl.
PassType shader_pass(const std::string& file);

// Hooks or whole stages for the objects that have the macro `variant`, or for all if that is empty.
PassType mesh_shader_pass(const std::vector<std::string>& files, const std::string& variant);

bool is_surface_file(const std::string& file);

// What both kinds are built on.
class ShaderPass : public Pass {
public:
    using Interface = std::shared_ptr<const ShaderInterface>;
    using Make = decltype(PassType::make);

    // `prepare` gets the name and the interface once, and may throw. Its result makes the passes.
    static PassType type_of(const std::vector<std::string>& files, bool on_meshes,
                            const std::function<Make(const std::string&, const Interface&)>& prepare);

    ShaderPass(std::string pass_name, Interface of_interface);

    std::string explanation() const override;

protected:
    // With `upright`, v = 0 is a picture's bottom, as on the screen. Otherwise it is the top, as on meshes.
    void upload_pictures(Graph& graph, bool upright) const;

    // Adds the input to the step's reads, as `alias`.
    void read(Step& step, const ShaderInterface::Input& input, const std::string& alias) const;

    const std::string name;
    const Interface interface;

private:
    std::deque<Parameter> knobs_;
};

} // namespace lamina
