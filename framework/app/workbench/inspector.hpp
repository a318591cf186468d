#pragma once

#include <lamina/render/renderer.hpp>
#include <lamina/render/texture_view.hpp>

namespace lamina {

// Watches a frame being drawn, and keeps a thumbnail of each texture that a step writes and a copy of the chosen one.
class Inspector {
public:
    struct Choice {
        std::string resource; // empty for none
        int step = INT32_MAX; // it is seen as it is after this step of the plan
        gl::Slice slice;

        bool operator==(const Choice&) const = default;
    };

    struct Entry {
        size_t step;
        Plan::Resource resource;
        std::optional<gl::Texture> thumbnail;
        std::string contents; // of a buffer or a draw list
    };

    static constexpr ivec2 thumbnail_size{160, 90};

    bool is_on = false;
    Choice choice;
    Look look;

    // Sets the shot up to be watched, or not to be.
    void attach(Shot& shot);

    const std::vector<Entry>& entries() const { return entries_; }

    // The last write of the chosen resource up to the chosen step. Null if there is none.
    const Entry* chosen() const { return chosen_ ? &entries_[*chosen_] : nullptr; }

    // Of a chosen texture: its slice made visible, at most so large; and its values, where uv starts at the top left.
    const gl::Texture* picture(ivec2 room);
    std::pair<ivec2, dvec4> texel_at(vec2 uv);
    void fit_range();

private:
    void observe(const AfterStep& after);

    TextureViewer viewer_;
    std::vector<Entry> entries_;
    std::optional<size_t> chosen_;
    std::optional<gl::Texture> copy_;
    std::optional<gl::Texture> picture_;
    gl::Uniforms of_depth_;
    std::pair<std::string, Format> look_is_for_;
};

} // namespace lamina
