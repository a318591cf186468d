#pragma once

#include <lamina/gl/program.hpp>
#include <lamina/graph/step.hpp>

#include <memory>

namespace lamina {

// Shader files, found as graph/shader_files.hpp says, with their includes and hooks.
gl::ProgramSource program_source(const std::vector<std::string>& files, const gl::Defines& defines = {},
                                 const std::vector<Hook>& hooks = {}, std::vector<std::string> outputs = {});

// Builds a program through the user's binary cache. With LAMINA_DUMP_SHADERS set to a folder, the text that the driver
// gets is also written there.
gl::Program load_program(gl::ProgramSource source);
gl::Program load_program(const std::vector<std::string>& files, const gl::Defines& defines = {});

// Keeps programs from one plan to the next, so that a switch or an edit builds only those whose text has changed.
class ProgramStore {
public:
    // Programs remember their uniforms, so only the steps of one pass share them.
    std::shared_ptr<gl::Program> get(gl::ProgramSource source, const std::string& pass);

private:
    std::map<std::string, std::shared_ptr<gl::Program>> programs_;
};

} // namespace lamina
