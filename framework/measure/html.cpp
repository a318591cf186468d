#include <lamina/base/base64.hpp>
#include <lamina/io/builtin.hpp>
#include <lamina/measure/html.hpp>

#include <fmt/format.h>

namespace lamina {

std::string escape_html(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        switch (letter) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        case '\'': escaped += "&#39;"; break;
        default: escaped += letter;
        }
    }
    return escaped;
}

std::string data_url(std::string_view type, std::string_view bytes) {
    return fmt::format("data:{};base64,{}", type, to_base64(bytes));
}

std::string html_page(std::string_view title, std::string_view body) {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{}</title>
<style>
{}</style>
</head>
<body>
{}
</body>
</html>
)",
                       escape_html(title), builtin_file("assets/page.css").value(), body);
}

} // namespace lamina
