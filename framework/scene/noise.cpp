#include <lamina/scene/noise.hpp>

namespace lamina {

float hash(ivec2 cell) {
    uint32_t bits = static_cast<uint32_t>(cell.x) * 0x9E3779B1U + static_cast<uint32_t>(cell.y) * 0x85EBCA77U + 1;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return static_cast<float>((bits ^ bits >> 15) >> 8) * 0x1p-24f;
}

float noise(vec2 uv, int cells, int octaves) {
    const vec2 wrapped = fract(uv);
    float sum = 0;
    float total = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2, weight /= 2) {
        const vec2 place = wrapped * static_cast<float>(cells);
        const ivec2 low = min(ivec2(place), cells - 1);
        const ivec2 high(low.x + 1 == cells ? 0 : low.x + 1, low.y + 1 == cells ? 0 : low.y + 1);
        const vec2 within = place - vec2(low);
        const vec2 blend = within * within * (3.f - 2.f * within);
        const auto row = [&](int y) {
            return glm::mix(hash(ivec2(low.x, y) + 97 * octave), hash(ivec2(high.x, y) + 97 * octave), blend.x);
        };
        sum += weight * glm::mix(row(low.y), row(high.y), blend.y);
        total += weight;
    }
    return sum / total;
}

} // namespace lamina
