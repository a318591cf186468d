#include <lamina/app/workbench/inspector.hpp>
#include <lamina/graph/plan_text.hpp>
#include <lamina/render/storage.hpp>

namespace lamina {
namespace {

ivec2 fitted(ivec2 size, ivec2 room) {
    const vec2 scales = vec2(room) / vec2(size);
    return max(ivec2(round(vec2(size) * std::min(scales.x, scales.y))), 1);
}

// The next step writes another layer or level of it.
bool goes_on(const AfterStep& after, size_t resource) {
    if (after.index + 1 == after.plan.steps.size()) return false;
    const auto continues = [&](const Plan::Target& target) { return target.resource == resource && target.fresh; };
    return std::ranges::any_of(after.plan.steps[after.index + 1].writes, continues);
}

} // namespace

void Inspector::attach(Shot& shot) {
    entries_.clear();
    chosen_.reset();
    copy_.reset();
    shot.output.also.clear();
    shot.observer = nullptr;
    if (!is_on) return;
    shot.observer = [this](const AfterStep& after) { observe(after); };
    if (!choice.resource.empty()) shot.output.also = {choice.resource};
}

void Inspector::observe(const AfterStep& after) {
    of_depth_ = depth_uniforms(after.frame);
    for (const size_t index : writes_of(after.plan.steps[after.index])) {
        const Plan::Resource& resource = after.plan.resources[index];
        Entry& entry = entries_.emplace_back(Entry{after.index, resource});
        const bool is_chosen = resource.name == choice.resource && std::cmp_less_equal(after.index, choice.step);
        if (is_chosen) chosen_ = entries_.size() - 1;
        if (!resource.texture) {
            entry.contents = after.storage.summary(index);
            continue;
        }
        const gl::Texture& texture = after.storage.texture(index);
        const gl::TextureShape& shape = resource.shape;
        if (!goes_on(after, index)) {
            entry.thumbnail.emplace(
                gl::TextureShape{Format::RGBA8, fitted(TextureViewer::size_of(shape), thumbnail_size)});
            viewer_.draw(texture, usual_look(resource.name, shape), of_depth_, *entry.thumbnail);
        }
        if (!is_chosen) continue;
        const int level = std::min(choice.slice.level, shape.levels - 1);
        copy_ = texture.copy_of({std::min(choice.slice.layer, shape.layers_at(level) - 1), level});
    }
    // A look that the user has adjusted stays until another kind of thing is chosen.
    if (after.index + 1 < after.plan.steps.size() || chosen() == nullptr) return;
    const Plan::Resource& resource = chosen()->resource;
    if (const std::pair kind(resource.name, resource.shape.format); std::exchange(look_is_for_, kind) != kind) {
        look = usual_look(resource.name, resource.shape);
        look.flipped |= resource.shape.kind == gl::TextureKind::cube;
        if (copy_ && look.as == Look::As::stored && info(resource.shape.format).encoding != gl::Encoding::normalized)
            fit_range();
    }
}

const gl::Texture* Inspector::picture(ivec2 room) {
    if (!copy_ || !chosen()->resource.texture) return nullptr;
    const ivec2 size = fitted(copy_->shape().size, room);
    if (!picture_ || picture_->shape().size != size) picture_.emplace(gl::TextureShape{Format::RGBA8, size});
    viewer_.draw(*copy_, look, of_depth_, *picture_);
    return &*picture_;
}

std::pair<ivec2, dvec4> Inspector::texel_at(vec2 uv) {
    const gl::TextureShape& shape = copy_.value().shape();
    const ivec2 texel =
        clamp(ivec2(vec2(uv.x, look.flipped ? uv.y : 1 - uv.y) * vec2(shape.size)), ivec2(0), shape.size - 1);
    if (shape.samples == 1) return {texel, copy_->read_texel(texel)};
    const gl::Texture one_sample({Format::RGBA32F, shape.size}); // OpenGL reads no multisampled texture back
    viewer_.draw(*copy_, {.sample = look.sample, .keeps_alpha = true}, of_depth_, one_sample);
    return {texel, one_sample.read_texel(texel)};
}

void Inspector::fit_range() {
    if (look.as != Look::As::light) look.as = Look::As::stored;
    look.range = range_of(copy_.value(), look.channel);
}

} // namespace lamina
