#pragma once

#include <lamina/app/setup.hpp>

namespace lamina {

// "PASS" or "PASS.PARAMETER", and its value as text.
using Adjustments = std::map<std::string, std::string>;

// What `view` and `render` draw: a scene with its pipeline, or a demo that draws by itself.
class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    // One frame, which lasts until the next. With no time, models are in their rest pose.
    virtual const gl::Texture& draw(ivec2 size, std::optional<double> time, const Input& input) = 0;

    // With all the samples that the options ask for, and unless it `follows` the one before, all earlier frames that
    // it depends on.
    virtual const gl::Texture& draw_finished(ivec2 size, std::optional<double> time, bool /*follows*/) {
        return draw(size, time, {});
    }

    virtual bool depends_on_time() const { return true; }

    // Every switch and parameter as it stands.
    virtual Adjustments adjustments() const = 0;

    // The options that would set it up as it is now, for a picture of that size and time.
    virtual Options options(ivec2 size, std::optional<double> time) const = 0;

    // Reads the shaders and pipeline files of `changed` anew, and draws with them. If that throws, nothing has changed.
    virtual void rebuild(const Options& changed) = 0;
};

// Does all that needs no context, on any thread. The result finishes the job once there is one; call it once.
std::function<std::unique_ptr<Subject>()> prepare_subject(const Options& options, Stale stale = Stale::refuse);

// The time of a frame of `render`.
std::optional<double> time_of_frame(const Options& options, int frame);

// Throws under --strict if there has been a warning or a driver error.
void enforce_strictness(const Options& options);

// Throws unless `file` is a name that save_frame can write to.
void check_picture_file(const std::string& file, const Options& options);

// `made_with` goes into a PNG.
void save_frame(const gl::Texture& frame, const std::string& file, const Options& made_with);

} // namespace lamina
