#pragma once

namespace lamina {

// The whole application: every command, with the built-in passes and demos and those of the calling program.
// Returns the exit status: 0 done, 1 bad input or a failed run, 2 bad usage.
int run(int argc, const char* const* argv);

} // namespace lamina
