#include <lamina/base/text.hpp>
#include <lamina/render/storage.hpp>

namespace lamina {
namespace {

void zero(gl::Texture& texture) {
    for (int level = 0; level < texture.shape().levels; ++level)
        for (int layer = 0; layer < texture.shape().layers_at(level); ++layer)
            texture.clear(vec4(0), {layer, level});
}

} // namespace

Storage::Storage(const Plan& plan) : plan_(plan), textures_(plan.textures.size()), draw_lists_(plan.resources.size()) {
    for (size_t index = 0; const Plan::Resource& resource : plan.resources) {
        if (resource.kind == ResourceKind::buffer) {
            gl::Buffer buffer(std::vector<std::byte>(std::max(resource.bytes, sizeof(vec4))));
            gl::Texture reader(buffer, resource.shape.format);
            buffers_.try_emplace(index, std::move(buffer), std::move(reader));
        }
        ++index;
    }
    forget_history();
}

void Storage::forget_history() {
    for (size_t index = 0; index < plan_.resources.size(); ++index)
        for (const bool previous : {false, true})
            if (plan_.resources[index].has_history) zero(texture(index, previous));
}

gl::Texture& Storage::texture(size_t resource, bool previous) {
    const Plan::Resource& entry = plan_.resources[resource];
    if (!entry.texture) return buffers_.at(resource).second;
    std::shared_ptr<gl::Texture>& texture =
        textures_[*entry.texture + (entry.has_history ? (frame_ + (previous ? 1 : 0)) % 2 : 0)];
    if (!texture) texture = std::make_shared<gl::Texture>(entry.shape);
    return *texture;
}

std::string Storage::summary(size_t resource) {
    if (plan_.resources[resource].kind == ResourceKind::draw_list)
        return fmt::format("{} clusters", draw_list(resource).size());
    const gl::Buffer& stored = buffer(resource);
    const bool integers = info(plan_.resources[resource].shape.format).encoding == gl::Encoding::integer;
    constexpr size_t shown = 4;
    std::vector<std::string> values;
    for (const uint32_t bits : stored.read<uint32_t>()) {
        if (values.size() == shown) break;
        const float number = std::bit_cast<float>(bits);
        values.push_back(integers || std::fpclassify(number) == FP_SUBNORMAL ? std::to_string(bits)
                                                                             : fmt::format("{:.4g}", number));
    }
    return fmt::format("{}, starting {}", byte_count(stored.size()), join(values));
}

const gl::Texture& Storage::constant(vec4 value) {
    const auto [entry, is_new] =
        constants_.try_emplace({value.r, value.g, value.b, value.a}, gl::TextureShape{Format::RGBA32F});
    if (is_new) entry->second.clear(value);
    return entry->second;
}

gl::Sampling usual_sampling(const gl::TextureShape& shape, bool compare) {
    const gl::Encoding encoding = info(shape.format).encoding;
    const bool smooth = compare || (encoding != gl::Encoding::integer && encoding != gl::Encoding::depth);
    const gl::Filter filter = smooth ? gl::Filter::linear : gl::Filter::nearest;
    gl::Sampling sampling{.magnify = filter, .minify = filter, .compare = compare};
    if (shape.levels > 1) sampling.mips = smooth ? gl::MipFilter::linear : gl::MipFilter::nearest;
    return sampling;
}

const gl::Sampler& Storage::sampler(const gl::Sampling& sampling) {
    return samplers_.try_emplace(sampling, sampling).first->second;
}

} // namespace lamina
