#include "lod_slip.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace lamina {
namespace {

constexpr uint32_t none = UINT32_MAX;

// For each vertex, a near one that is kept. They spread along edges, and so cross no seam.
std::vector<uint32_t> heirs_of(std::span<const vec3> positions, std::span<const uint32_t> finer,
                               std::span<const uint32_t> coarser) {
    constexpr int most_sweeps = 16;
    std::vector<uint32_t> heirs(positions.size(), none);
    for (const uint32_t kept : coarser)
        heirs[kept] = kept;
    bool changed = true;
    for (int sweep = 0; sweep < most_sweeps && std::exchange(changed, false); ++sweep) {
        for (size_t i = 0; i < finer.size(); ++i) {
            const uint32_t offered = heirs[finer[i % 3 == 2 ? i - 2 : i + 1]];
            uint32_t& heir = heirs[finer[i]];
            if (offered == none || offered == heir) continue;
            const auto away = [&](uint32_t other) { return distance(positions[finer[i]], positions[other]); };
            if (heir != none && away(heir) <= away(offered)) continue;
            heir = offered;
            changed = true;
        }
    }
    return heirs;
}

} // namespace

float texture_slip(std::span<const vec3> positions, std::span<const vec2> uvs, std::span<const uint32_t> finer,
                   std::span<const uint32_t> coarser) {
    if (uvs.empty()) return 0;
    std::vector<std::vector<uint32_t>> gone(positions.size()); // by heir
    for (uint32_t vertex = 0; const uint32_t heir : heirs_of(positions, finer, coarser)) {
        if (heir != none && uvs[heir] != uvs[vertex]) gone[heir].push_back(vertex);
        ++vertex;
    }

    // Of the triangles around its heir, each vertex takes the one that its UV is furthest inside.
    std::vector<float> insides(positions.size(), -INFINITY);
    std::vector<float> slips(positions.size(), -1); // where none is found
    for (size_t corner = 0; corner < coarser.size(); ++corner) {
        const uint32_t* three = &coarser[corner - corner % 3];
        const glm::mat2 from_uv = inverse(glm::mat2(uvs[three[1]] - uvs[three[0]], uvs[three[2]] - uvs[three[0]]));
        for (const uint32_t vertex : gone[coarser[corner]]) {
            const vec2 along = from_uv * (uvs[vertex] - uvs[three[0]]);
            const float inside = std::min({along.x, along.y, 1 - along.x - along.y});
            if (!(inside > insides[vertex])) continue; // NaN where the UVs have no area
            insides[vertex] = inside;
            const vec3 first = positions[three[0]];
            const vec3 now = first + along.x * (positions[three[1]] - first) + along.y * (positions[three[2]] - first);
            slips[vertex] =
                std::min(distance(positions[vertex], positions[coarser[corner]]), distance(positions[vertex], now));
        }
    }
    std::erase(slips, -1);
    return slips.empty() ? 0 : std::reduce(slips.begin(), slips.end()) / static_cast<float>(slips.size());
}

} // namespace lamina
