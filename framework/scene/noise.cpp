#include <lamina/scene/noise.hpp>

namespace lamina {

float hash(ivec2 cell) {
    uint32_t bits = static_cast<uint32_t>(cell.x) * 0x9E3779B1U + static_cast<uint32_t>(cell.y) * 0x85EBCA77U + 1;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return static_cast<float>((bits ^ bits >> 15) >> 8) * 0x1p-24f;
}

float noise(vec2 uv, int cells, int octaves) {
    float sum = 0;
    float total = 0;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2) {
        const vec2 place = fract(uv) * static_cast<float>(cells);
        const vec2 blend = smoothstep(0.f, 1.f, fract(place));
        const auto at = [&](int x, int y) { return hash((ivec2(place) + ivec2(x, y)) % cells + 97 * octave); };
        const float weight = std::exp2(-static_cast<float>(octave));
        sum += weight * glm::mix(glm::mix(at(0, 0), at(1, 0), blend.x), glm::mix(at(0, 1), at(1, 1), blend.x), blend.y);
        total += weight;
    }
    return sum / total;
}

} // namespace lamina
