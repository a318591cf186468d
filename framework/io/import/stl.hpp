#pragma once

#include <lamina/io/import/lines.hpp>

namespace lamina {

// An STL file as Assimp reads it rightly. Throws if it is cut short, where Assimp would go on with what there is.
std::string checked_stl(std::string bytes, Origin& origin);

} // namespace lamina
