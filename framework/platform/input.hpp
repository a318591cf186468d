#pragma once

#include <lamina/base/math.hpp>

#include <set>
#include <string>
#include <vector>

namespace lamina {

// A letter or digit key is its capital character: 'W', '1', ' '. These are the others that lamina tells apart.
enum Key : int {
    key_escape = 256,
    key_tab = 258,
    key_right = 262,
    key_left,
    key_down,
    key_up,
    key_f12 = 301,
    key_shift = 340
};

// What the user did since the last frame, less what the panel took. Nothing is lost when frames are slow.
struct Input {
    std::set<int> held;    // down at any time since the last frame
    std::set<int> pressed; // went down since the last frame
    vec2 left_drag{0};     // in window heights, x to the right and y down
    vec2 right_drag{0};
    vec2 middle_drag{0};
    float scroll = 0;
    std::vector<std::string> dropped; // files
    bool clicked = false;             // a button went down or up, in the panel too, or more events are queued
    bool any = false;                 // anything at all happened, in the panel too
};

} // namespace lamina
