#pragma once

#include <lamina/gl/sampler.hpp>
#include <lamina/graph/plan.hpp>

#include <memory>

namespace lamina {

// Linear and clamped where the format can be filtered, and through the mips where there are any.
gl::Sampling usual_sampling(const gl::TextureShape& shape, bool compare = false);

// The textures, buffers and draw lists behind a plan's resources, which are named by their index in it.
class Storage {
public:
    explicit Storage(const Plan& plan);

    // The textures with history change places.
    void next_frame() { ++frame_; }
    void forget_history();
    size_t parity() const { return frame_ % 2; }

    // For a buffer, the texture that reads it.
    gl::Texture& texture(size_t resource, bool previous = false);

    // A kept resource's texture, which a later plan may take over.
    std::shared_ptr<gl::Texture>& shared(size_t resource) {
        return textures_[plan_.resources[resource].texture.value()];
    }
    gl::Buffer& buffer(size_t resource) { return buffers_.at(resource).first; }
    DrawList& draw_list(size_t resource) { return draw_lists_[resource]; }

    // What a buffer or a draw list holds now, in a few words.
    std::string summary(size_t resource);

    // One pixel of `value`.
    const gl::Texture& constant(vec4 value);

    const gl::Sampler& sampler(const gl::Sampling& sampling);

private:
    const Plan& plan_;
    size_t frame_ = 0;
    std::vector<std::shared_ptr<gl::Texture>> textures_; // made at first use
    std::map<size_t, std::pair<gl::Buffer, gl::Texture>> buffers_;
    std::vector<DrawList> draw_lists_;
    std::map<std::array<float, 4>, gl::Texture> constants_;
    std::map<gl::Sampling, gl::Sampler> samplers_;
};

} // namespace lamina
