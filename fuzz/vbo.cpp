// .vbo files. What loads must also survive being written and read again.
#include "fuzzing.hpp"

#include <lamina/io/vbo.hpp>

using namespace lamina;

void read_input(std::string_view bytes) {
    const std::vector<VboVertex> vertices = parse_vbo(bytes);
    if (parse_vbo(format_vbo(vertices)) != vertices) std::abort();
    Mesh mesh = mesh_of(vertices);
    repair(mesh);
    validate(mesh);
}
