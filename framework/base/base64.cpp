#include <lamina/base/base64.hpp>

#include <array>
#include <cstdint>

namespace lamina {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view white_space = " \t\r\n";
constexpr uint8_t no_digit = 64;

constexpr std::array<uint8_t, 256> digit_values = [] {
    std::array<uint8_t, 256> values{};
    values.fill(no_digit);
    for (uint8_t value = 0; const char digit : alphabet)
        values[static_cast<uint8_t>(digit)] = value++;
    return values;
}();

} // namespace

std::string to_base64(std::string_view bytes) {
    std::string text;
    uint32_t bits = 0;
    int unwritten = 0; // how many of the lowest bits
    for (const char byte : bytes) {
        bits = bits << 8 | static_cast<uint8_t>(byte);
        for (unwritten += 8; unwritten >= 6; unwritten -= 6)
            text += alphabet[bits >> (unwritten - 6) & 63];
    }
    if (unwritten > 0) text += alphabet[bits << (6 - unwritten) & 63];
    text.resize((text.size() + 3) / 4 * 4, '=');
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
    std::string bytes(text.size() * 3 / 4, '\0');
    char* next = bytes.data();
    uint32_t bits = 0;
    int unwritten = 0;
    for (const char digit : text) {
        const uint8_t value = digit_values[static_cast<uint8_t>(digit)];
        if (value == no_digit) {
            if (white_space.find(digit) == std::string_view::npos) return std::nullopt;
            continue;
        }
        bits = bits << 6 | value;
        unwritten += 6;
        if (unwritten < 8) continue;
        unwritten -= 8;
        *next++ = static_cast<char>(bits >> unwritten);
    }
    if (unwritten == 6) return std::nullopt; // a lone digit, which is less than a byte
    bytes.resize(static_cast<size_t>(next - bytes.data()));
    return bytes;
}

} // namespace lamina
