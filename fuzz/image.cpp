// Every image format.
#include "fuzzing.hpp"

#include <lamina/io/image_file.hpp>

using namespace lamina;

void read_input(std::string_view bytes) {
    bytes.size() % 2 == 0 || holds_floats(bytes) ? void(decode_image(bytes)) : void(decode_wide(bytes));
}

// tinyexr leaks the header of a file that it refuses.
extern "C" const char* __lsan_default_suppressions() { // NOLINT(readability-identifier-naming)
    return "leak:libtinyexr";
}
