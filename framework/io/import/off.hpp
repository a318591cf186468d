#pragma once

#include <string_view>

namespace lamina {

// `faces` is how many the file has.
bool off_has_face_colors(std::string_view text, size_t faces);

} // namespace lamina
