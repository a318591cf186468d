#include <lamina/app/workbench/comparison.hpp>
#include <lamina/measure/statistics.hpp>

namespace lamina {

void Comparison::set_up(SceneSubject& subject) {
    Options other = subject.options();
    if (against.pass.empty()) {
        other.pipelines = {against.pipeline};
        name_ = Path(against.pipeline).filename().string();
    } else {
        const Pipeline::Slot* slot = subject.pipeline.find(against.pass);
        const bool on = slot != nullptr && slot->enabled;
        other.switches.emplace_back(against.pass, !on);
        name_ = (on ? "without " : "with ") + against.pass;
    }
    pipeline_ = subject.pipeline_for(other);
    if (!renderer_) renderer_ = subject.renderer.sibling();
    pairs_.clear();
}

void Comparison::draw(SceneSubject& subject, const gl::Texture& ours, std::optional<double> our_ms,
                      const CostOf& cost_of) {
    picture_ = nullptr;
    difference_.reset();
    const std::tuple wanted(against, subject.adjustments(), subject.shot.size);
    const bool is_new = wanted != made_for_; // then this frame builds programs
    if (is_new) {
        set_up(subject);
        made_for_ = wanted;
    }
    Shot shot = subject.shot;
    shot.timed = false;
    shot.observer = nullptr;
    const double other_ms = cost_of([&] { picture_ = &renderer_->draw(pipeline_, shot); });
    if (our_ms && !is_new) pairs_.emplace_back(*our_ms, other_ms);
    if (pairs_.size() > 4 * enough_frames) pairs_.pop_front();

    // Both are bottom up, as the heat map's texture is.
    const ivec2 size = ours.shape().size;
    difference_ = difference_of(Image{size, ours.read_bytes()}, Image{size, picture_->read_bytes()});
    if (!heat_map_ || heat_map_->shape().size != size) heat_map_.emplace(gl::TextureShape{Format::RGBA8, size});
    heat_map_->upload(difference_->heat_map.pixels);
}

void Comparison::forget() {
    made_for_ = {};
    picture_ = nullptr;
    renderer_.reset();
    difference_.reset();
    heat_map_.reset();
    pairs_.clear();
}

void Comparison::show(const gl::Framebuffer& screen) const {
    if (!is_on() || !difference_) return;
    gl::Framebuffer({shows_difference ? &*heat_map_ : picture_}).copy_to(screen, shows_difference ? 0 : wipe);
}

std::optional<Comparison::Times> Comparison::times() const {
    if (pairs_.size() < 3 || against != std::get<Against>(made_for_)) return std::nullopt;
    const auto median_of = [&](dvec2 weights) {
        std::vector<double> values;
        for (const dvec2 pair : pairs_)
            values.push_back(dot(pair, weights));
        return median(values);
    };
    return Times{median_of({1, 0}), median_of({0, 1}), median_of({1, -1})};
}

} // namespace lamina
