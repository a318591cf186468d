#pragma once

#include <lamina/io/import/lines.hpp>

namespace lamina {

// A PLY file as Assimp reads it rightly. Throws if it holds less than its header says, where Assimp would abort, hang
// or allocate for all of it.
std::string checked_ply(std::string_view bytes, Origin& origin);

// Of a checked file.
bool ply_has_face_colors(std::string_view bytes);

} // namespace lamina
