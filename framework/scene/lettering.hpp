#pragma once

#include <lamina/scene/mesh.hpp>

#include <string_view>

namespace lamina {

// A caption in flat capitals, 1 high, standing on y = 0, centred on x = 0 and facing +z. Throws on anything but the
// letters A to Z in either case, digits, spaces and . , - + = : /
Mesh lettering(std::string_view text);

} // namespace lamina
