#pragma once

#include <lamina/gl/object.hpp>

#include <compare>

namespace lamina::gl {

enum class Filter { nearest, linear };
enum class MipFilter { none, nearest, linear };
enum class Wrap { clamp, repeat, mirror };

struct Sampling {
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mips = MipFilter::none;
    Wrap wrap_u = Wrap::clamp;
    Wrap wrap_v = Wrap::clamp;
    int anisotropy = 1;
    bool compare = false; // for shadow samplers: 1 where the reference is at least the texel, so nearer when reversed

    auto operator<=>(const Sampling&) const = default;
};

// How a texture is filtered and repeated.
class Sampler : public Object {
public:
    explicit Sampler(const Sampling& sampling = {});
};

} // namespace lamina::gl
