// Every image format.
#include "fuzzing.hpp"

#include <lamina/io/image_file.hpp>

using namespace lamina;

void read_input(std::string_view bytes) {
    bytes.size() % 2 == 0 || holds_floats(bytes) ? void(decode_image(bytes)) : void(decode_wide(bytes));
}
