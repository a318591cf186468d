#pragma once

#include <lamina/base/files.hpp>
#include <lamina/gl/program.hpp>

namespace lamina::gl {

// Builds a program, by way of a binary kept in `folder` where the same driver has built the same text before.
// The cache is only a short cut: a damaged entry or a folder that can't be written changes nothing but the time.
Program cached_program(ProgramSource source, const Path& folder);

} // namespace lamina::gl
