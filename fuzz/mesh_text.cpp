// The checks that OBJ, MTL, PLY and STL files pass before Assimp sees them.
#include "fuzzing.hpp"

#include <lamina/io/import/ply.hpp>
#include <lamina/io/import/stl.hpp>
#include <lamina/io/import/wavefront.hpp>

using namespace lamina;

void read_input(std::string_view bytes) {
    Origin origin;
    WavefrontText wavefront;
    if (bytes.starts_with("ply"))
        checked_ply(bytes, origin);
    else if (bytes.starts_with("s"))
        checked_stl(std::string(bytes), origin);
    else if (bytes.starts_with("n"))
        wavefront.checked_mtl(bytes);
    else
        wavefront.checked_obj(bytes, origin);
    wavefront.warnings();
}
