#pragma once

#include <lamina/base/error.hpp>
#include <lamina/base/files.hpp>

namespace lamina {

// A text file's bytes without their byte-order mark. Throws if that says UTF-16.
inline std::string_view utf8_text(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        throw Error("the file is in UTF-16; save it as UTF-8");
    return without_byte_order_mark(bytes);
}

} // namespace lamina
