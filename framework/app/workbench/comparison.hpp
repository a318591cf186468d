#pragma once

#include <lamina/app/scene_subject.hpp>
#include <lamina/measure/difference.hpp>
#include <lamina/measure/frame_time.hpp>

namespace lamina {

// Draws a second frame beside the subject's: with one pass switched the other way, or in another pipeline.
class Comparison {
public:
    struct Against {
        std::string pass;
        std::string pipeline;

        bool operator==(const Against&) const = default;
    };

    static constexpr int enough_frames = 7;

    Against against;
    bool shows_difference = false;
    float wipe = 0.6f; // the other frame is right of this share of the width

    bool is_on() const { return against != Against{}; }

    // Calls `draw`, and returns its frame's FrameTime::cost_ms.
    using CostOf = std::function<double(const std::function<void()>& draw)>;

    // After the subject has drawn `ours`. With `our_ms`, the two are also timed against each other.
    void draw(SceneSubject& subject, const gl::Texture& ours, std::optional<double> our_ms, const CostOf& cost_of);

    // For when files or the subject have changed.
    void forget();

    void show(const gl::Framebuffer& screen) const;

    // "without ssao", "forward"
    const std::string& name() const { return name_; }
    const std::optional<Difference>& difference() const { return difference_; }

    // Medians. Empty until some frames have been timed.
    struct Times {
        double ours;
        double other;
        double saved;
    };
    std::optional<Times> times() const;

private:
    void set_up(SceneSubject& subject);

    std::tuple<Against, Adjustments, ivec2> made_for_;
    std::string name_;
    Pipeline pipeline_;
    std::optional<Renderer> renderer_;
    const gl::Texture* picture_ = nullptr;
    std::optional<Difference> difference_;
    std::optional<gl::Texture> heat_map_;
    std::deque<dvec2> pairs_; // of times
};

} // namespace lamina
