#pragma once

#include <string>

namespace lamina {

// Text that stays text, between tags or in a quoted attribute.
std::string escape_html(std::string_view text);

// "data:image/jpeg;base64,..."
std::string data_url(std::string_view type, std::string_view bytes);

// A whole page in the style of assets/page.css. `body` is HTML already.
std::string html_page(std::string_view title, std::string_view body);

} // namespace lamina
