#pragma once

#include <lamina/scene/mesh.hpp>

namespace lamina::demos {

// It stands on y = 0 and is 1 high and about 1.8 long, with its spout towards +X and its handle towards -X.
Mesh teapot();

} // namespace lamina::demos
