#pragma once

#include <optional>
#include <string>
#include <string_view>

// The encoding of RFC 4648, section 4, which data URIs use.
namespace lamina {

std::string to_base64(std::string_view bytes);

// The padding may be left out, and white space is skipped. Empty if `text` is not base64.
std::optional<std::string> from_base64(std::string_view text);

} // namespace lamina
