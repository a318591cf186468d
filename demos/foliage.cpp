#include "foliage.hpp"

namespace lamina::demos {
namespace {

using glm::smoothstep;

// What is cut away keeps the plant's colour, or filtering would draw a rim around it.
Texel cut_out(vec3 color, bool inside) {
    return {.color = color, .alpha = inside ? 1.f : 0.f};
}

// From the middle of the bottom edge, with y up.
vec2 from_foot(vec2 uv) {
    return {uv.x - 0.5f, 1 - uv.y};
}

} // namespace

Texel fir(vec2 uv) {
    constexpr int tiers = 13;
    const vec2 point = from_foot(uv);
    const float out = std::abs(point.x);
    const float needles = noise({uv.x + 0.25f * point.x * point.y, uv.y * 0.5f}, 64, 2);
    const float boughs = noise(uv, 12, 2);
    for (int tier = 0; tier < tiers; ++tier) { // from the top, since each hangs over the next
        const float share = static_cast<float>(tier) / tiers;
        const float depth = (0.99f - 0.8f * share - point.y) / (0.1f + 0.05f * share); // 0 at its tip, 1 at its hem
        const float width = (0.07f + 0.4f * share) * (0.75f + 0.5f * hash({tier, point.x > 0}));
        const float hem = 0.45f + 0.45f * needles + 0.4f * boughs + 0.1f * out / width;
        if (depth < 0 || depth > hem || out > width * std::pow(depth, 1.2f) * (0.65f + 0.5f * needles)) continue;
        const float light = smoothstep(0.35f, 1.05f, depth / hem) * (0.4f + needles);
        return cut_out(mix(vec3(0.012f, 0.045f, 0.025f), vec3(0.1f, 0.24f, 0.06f), light), true);
    }
    const bool trunk = point.y < 0.8f && out < 0.03f * (1 - point.y);
    return cut_out(trunk ? vec3(0.12f, 0.07f, 0.04f) * (0.5f + needles) : vec3(0.05f, 0.13f, 0.04f), trunk);
}

Texel birch(vec2 uv) {
    const vec2 point = from_foot(uv);
    const float leaves = noise(uv, 56, 2);
    const float clumps = noise(uv, 9, 2);
    const float crown = 1 - length((point - vec2(0, 0.6f)) / vec2(0.52f - 0.25f * point.y, 0.37f));
    const float sunlit = 0.55f + 2.2f * (noise(uv + vec2(0, 0.02f), 9, 2) - clumps) + 0.5f * (point.y - 0.6f);
    const vec3 foliage = vec3(0.75f, 0.72f, 0.4f) * glm::clamp(sunlit * (0.45f + leaves), 0.15f, 1.f);
    if (std::min(crown, 0.36f) + 2 * std::min(crown, 0.f) + 0.8f * (clumps + leaves - 1) > 0.1f)
        return cut_out(foliage, true);
    const float aside = std::abs(point.x - 0.015f * std::sin(9 * point.y));
    const bool trunk = point.y < 0.85f && aside < 0.022f * (1 - point.y);
    const bool branch = crown > 0.1f && glm::fract(8 * (point.y - 1.1f * aside)) < 0.07f;
    if (!trunk && !branch) return cut_out(foliage, false);
    return cut_out(vec3(trunk && noise({uv.x, uv.y * 3}, 24, 1) < 0.62f ? 0.6f : 0.05f), true);
}

Texel tuft(vec2 uv) {
    const vec2 point = from_foot(uv);
    const vec3 green = mix(vec3(0.07f, 0.15f, 0.025f), vec3(0.42f, 0.5f, 0.1f), point.y);
    for (int blade = 0; blade < 18; ++blade) {
        const float root = 0.44f * (hash({blade, 1}) - 0.5f);
        const float height = 0.45f + 0.48f * hash({blade, 2});
        const float lean = 0.6f * root + 0.2f * (hash({blade, 3}) - 0.5f);
        if (blade % 7 == 0 && distance(point, {root + lean, height}) < 0.04f)
            return cut_out({0.95f, 0.85f, 0.6f}, true);
        const float along = point.y / height;
        if (std::abs(point.x - root - lean * square(along)) < 0.02f * (1 - square(along)))
            return cut_out(green * (0.7f + 0.6f * hash({blade, 4})), true);
    }
    return cut_out(green, false);
}

Texel puff(vec2 uv) {
    const float billow = noise(uv, 5);
    const float density = smoothstep(1.f, 0.f, 2 * length(uv - 0.5f)) * smoothstep(0.1f, 0.8f, billow);
    return {.color = vec3(0.85f + 0.15f * billow), .alpha = density};
}

} // namespace lamina::demos
