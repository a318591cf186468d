#include <lamina/platform/events.hpp>

namespace lamina {

std::vector<Event> take_frame_of_events(std::deque<Event>& queue) {
    std::vector<Event> taken;
    while (!queue.empty()) {
        const Event next = queue.front();
        const bool is_click = next.kind == Event::Kind::button;
        if (is_click && !taken.empty()) break;
        taken.push_back(next);
        queue.pop_front();
        if (is_click || next.is_command) break;
    }
    return taken;
}

} // namespace lamina
