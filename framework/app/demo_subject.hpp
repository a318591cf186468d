#pragma once

#include <lamina/app/subject.hpp>

namespace lamina {

// A demo that draws by itself, with the target that it draws into.
class DemoSubject : public Subject {
public:
    DemoSubject(DemoType type, Options options);

    const gl::Texture& draw(ivec2 size, std::optional<double> time, const Input& input) override;
    Adjustments adjustments() const override;
    Options options(ivec2 size, std::optional<double> time) const override;
    void rebuild(const Options& changed) override;

    std::unique_ptr<Demo> demo;

private:
    struct Target {
        explicit Target(ivec2 size);
        gl::Texture color;
        gl::Texture depth;
        gl::Framebuffer framebuffer;
    };

    std::unique_ptr<Demo> make(const Options& options) const;

    DemoType type_;
    Options options_;
    std::optional<Target> target_;
};

} // namespace lamina
