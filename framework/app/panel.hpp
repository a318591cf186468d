#pragma once

#include <lamina/app/subject.hpp>

namespace lamina {

// What the panel shows beside the subject itself.
struct PanelStatus {
    std::string title;
    double frame_ms = 0;
    std::string error; // why the last frame could not be drawn
    bool paused = false;
};

void style_panel();

// Call between Window::begin_frame and end_frame, after the subject has drawn. Changes show in the next frame.
void show_panel(SceneSubject& subject, PanelStatus& status);
void show_panel(DemoSubject& subject, PanelStatus& status);

} // namespace lamina
