#pragma once

#include <lamina/base/math.hpp>

#include <deque>
#include <vector>

namespace lamina {

// One thing that the user did in the window.
struct Event {
    enum class Kind { move, button, key, character, scroll };

    Kind kind;
    int code = 0; // GLFW's number of a button or key, or a character's code point
    bool down = false;
    int scancode = 0;
    int modifiers = 0;       // GLFW's bits
    vec2 value{0};           // where the pointer is, or how far the wheel turned
    bool is_command = false; // a key that isn't typing text: Enter, an arrow, Ctrl+A
};

// Takes the events for one frame from the front of the queue. ImGui sees only the state at the end of each frame, so
// with slow frames it would miss a click, or see it where the pointer went afterwards. Each click and command key
// therefore ends a frame, and a click comes a frame after the move that led to it.
std::vector<Event> take_frame_of_events(std::deque<Event>& queue);

} // namespace lamina
