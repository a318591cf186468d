#pragma once

#include <lamina/base/math.hpp>

#include <optional>
#include <string>
#include <vector>

// What the checks of the text formats share.
namespace lamina {

// Take a line or a word off the front of `text`. Lines end in LF, CRLF or CR, and come without the blanks around them.
std::string_view next_line(std::string_view& text);
std::string_view next_word(std::string_view& text);

// Also "nan" and "inf", which repair() deals with, and a decimal comma. Throws if it is none of those.
double coordinate_in(std::string_view word);

// Assimp keeps positions as floats, which are 6 cm apart at 1,000 km. So those of a distant model are measured from
// its first one before Assimp sees them.
class Origin {
public:
    // Returns whether it changed the position.
    bool shift(dvec3& position);

    // The same for a line that goes on with x, y and z. Appends that rest of the line to `text`.
    void append_shifted(std::string& text, std::string_view rest);

    dvec3 position() const { return position_.value_or(dvec3(0)); }

private:
    std::optional<dvec3> position_;
};

} // namespace lamina
