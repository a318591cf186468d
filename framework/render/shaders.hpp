#pragma once

#include <lamina/gl/program.hpp>
#include <lamina/graph/step.hpp>

namespace lamina {

// Builds a program from shader files, through the user's binary cache. A name is a built-in shader ("ssao.frag") or
// else a path. `#include` looks beside the including file, then in shaders/ and shaders/common/.
//
// With LAMINA_DUMP_SHADERS set to a folder, the text that the driver gets is also written there.
gl::Program load_program(const std::vector<std::string>& files, const gl::Defines& defines = {},
                         const std::vector<Hook>& hooks = {}, std::vector<std::string> outputs = {});

} // namespace lamina
