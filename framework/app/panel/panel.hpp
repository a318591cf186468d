#pragma once

#include <lamina/app/panel/parts.hpp>
#include <lamina/platform/window.hpp>

namespace lamina {

// Shows a workbench in a window, with the widgets that control it.
class Panel {
public:
    Panel(Window& window, Workbench& workbench, bool shown);

    // One round: events, the picture if it has changed, and the widgets. While nothing happens it only waits a moment.
    // False once the user has closed the window.
    bool show_frame();

    bool shown;

private:
    void show_header();
    void show_tabs();
    void show_messages();

    Window& window_;
    Workbench& workbench_;
    panel::PassList passes_;
    panel::FileChooser chooser_;
    std::string title_;
    int quiet_frames_ = 0;
    int rounds_owed_ = 0;
    bool is_wide_ = false;
    bool go_to_comparison_ = false;
};

} // namespace lamina
