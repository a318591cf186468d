// Cuts each view into tiles and depth slices, and lists for every cell the lamps that reach it. After Olsson,
// Billeter and Assarsson, "Clustered Deferred and Forward Shading", 2012. shaders/common/light_lists.glsl reads it.
#include <lamina/graph/pass.hpp>

#include <algorithm>
#include <bit>

namespace lamina {
namespace {

// Lists are never cut short. Where they would grow past this many entries, the grid gets coarser instead.
constexpr size_t max_entries = size_t{1} << 23;

// Slices grow with the square of their number, which suits both a room and a landscape.
struct Grid {
    ivec3 cells;
    int tile_shift; // a tile is 2^tile_shift pixels wide
    float near_depth;
    float slices_squared_per_depth;
    vec2 padding{0};

    int slice_at(float depth) const {
        const float slice = std::sqrt(std::max(depth - near_depth, 0.f) * slices_squared_per_depth);
        return static_cast<int>(std::min(slice, static_cast<float>(cells.z - 1)));
    }
    float start_of(int slice) const {
        return near_depth + square(static_cast<float>(slice)) / slices_squared_per_depth;
    }
};

// A lamp's bounds in view space, with z as depth.
struct Reach {
    uint32_t lamp;
    vec3 center;
    float radius;
};

// The cells that one lamp reaches in one row.
struct Span {
    uint32_t lamp;
    uint32_t first_cell;
    uint32_t cell_count;
};

std::vector<Reach> lamps_in(const View& view, const Frame& frame) {
    std::vector<Reach> reaches;
    for (auto lamp = static_cast<uint32_t>(frame.shadowed_lamps); lamp < frame.lamp_bounds.size(); ++lamp) {
        const Sphere sphere = frame.lamp_bounds[lamp];
        const vec4 center(sphere.center, 1);
        const auto excludes = [&](vec4 plane) { return dot(plane, center) < -sphere.radius * length(vec3(plane)); };
        if (std::ranges::none_of(view.planes, excludes))
            reaches.push_back({lamp, vec3(view.view_from_world * center) * vec3(1, 1, -1), sphere.radius});
    }
    return reaches;
}

// The depths at which there are both lamps and surfaces.
vec2 lit_depths(const std::vector<Reach>& reaches, const View& view, const Frame& frame) {
    const Bounds scene = frame.bounds.transformed(view.view_from_world).grown(0.01 * frame.scene_size());
    vec2 depths(-scene.low.z, 0);
    for (const Reach& reach : reaches)
        depths = {std::min(depths.x, reach.center.z - reach.radius), std::max(depths.y, reach.center.z + reach.radius)};
    const float nearest = std::max({depths.x, static_cast<float>(-scene.high.z), 0.f});
    const float farthest = std::min(depths.y, static_cast<float>(-scene.low.z));
    return {nearest, std::max(farthest, nearest * 1.01f + 1e-3f * frame.scene_size())};
}

float distance_outside(float value, float low, float high) {
    return std::max({low - value, value - high, 0.f});
}

// A slab of the frustum between two depths.
struct Slab {
    vec2 near_half; // half the frustum's size on its two faces
    vec2 far_half;
    vec2 tiles_per_view;
    ivec2 tiles;

    // The first and last tile along an axis that can see anything from `low` to `high`.
    ivec2 tiles_between(float low, float high, int axis) const {
        const vec2 ndc(low / (low < 0 ? near_half : far_half)[axis], high / (high > 0 ? near_half : far_half)[axis]);
        const vec2 tile = floor((ndc * 0.5f + 0.5f) * tiles_per_view[axis]);
        const auto count = static_cast<float>(tiles[axis]);
        return {std::clamp(tile.x, 0.f, count), std::clamp(tile.y, -1.f, count - 1)};
    }

    // The lowest and highest y that a row of tiles can see.
    vec2 heights_of(int row) const {
        const vec2 ndc = vec2(row, row + 1) * (2 / tiles_per_view.y) - 1.f;
        return ndc * vec2((ndc.x < 0 ? far_half : near_half).y, (ndc.y > 0 ? far_half : near_half).y);
    }
};

// Narrows the sphere down: to a disc in each slice, then to a chord in each row. Returns the cells' count.
size_t add_spans(std::vector<Span>& spans, const Reach& reach, const Grid& grid, const View& view) {
    const vec3 center = reach.center;
    const vec2 depths(std::max(center.z - reach.radius, 1e-6f * reach.radius), center.z + reach.radius);
    const vec2 tiles_per_view = vec2(view.size) / static_cast<float>(1 << grid.tile_shift);
    size_t count = 0;
    for (int slice = grid.slice_at(depths.x), last = grid.slice_at(depths.y); slice <= last; ++slice) {
        // The first and the last slice also hold all that lies beyond them.
        const float front = slice == 0 ? depths.x : std::max(grid.start_of(slice), depths.x);
        const float back = slice == last ? depths.y : std::max(grid.start_of(slice + 1), front);
        const Slab slab{view.half_size_at(front), view.half_size_at(back), tiles_per_view, grid.cells};
        const float disc2 = std::max(square(reach.radius) - square(distance_outside(center.z, front, back)), 0.f);
        const ivec2 rows = slab.tiles_between(center.y - std::sqrt(disc2), center.y + std::sqrt(disc2), 1);
        for (int row = rows.x; row <= rows.y; ++row) {
            const vec2 heights = slab.heights_of(row);
            const float chord =
                std::sqrt(std::max(disc2 - square(distance_outside(center.y, heights.x, heights.y)), 0.f));
            const ivec2 columns = slab.tiles_between(center.x - chord, center.x + chord, 0);
            if (columns.x > columns.y) continue;
            spans.push_back({reach.lamp, static_cast<uint32_t>((slice * grid.cells.y + row) * grid.cells.x + columns.x),
                             static_cast<uint32_t>(columns.y - columns.x + 1)});
            count += spans.back().cell_count;
        }
    }
    return count;
}

// A counting sort of the spans' lamps by cell, with each list padded to pairs.
void write_lists(StepContext& context, const View& view, const Grid& grid, const std::vector<Span>& spans,
                 uint32_t dark_lamp) {
    std::vector<uint32_t> next(area(grid.cells) * static_cast<size_t>(grid.cells.z));
    for (const Span& span : spans)
        for (uint32_t& count : std::span(next).subspan(span.first_cell, span.cell_count))
            ++count;
    std::vector<glm::uvec2> cells(next.size());
    uint32_t pairs = 0;
    for (size_t cell = 0; cell < cells.size(); ++cell) {
        cells[cell] = {pairs, pairs + (next[cell] + 1) / 2};
        next[cell] = 2 * std::exchange(pairs, cells[cell].y);
    }
    // An odd count of pairs, since llvmpipe builds every shader anew for a buffer whose size is a power of two.
    std::vector<uint32_t> indices(2 * ((size_t{pairs} + 2) | 1), dark_lamp);
    for (const Span& span : spans)
        for (uint32_t& place : std::span(next).subspan(span.first_cell, span.cell_count))
            indices[place++] = span.lamp;
    context.buffer(view.own("light_grid")).replace(std::span(&grid, 1));
    context.buffer(view.own("light_cells")).replace(cells);
    context.buffer(view.own("light_indices")).replace(indices);
}

struct LightCulling : Pass {
    Param<int> tile{this, "tile", 32, {8, 128, 8192}, "A cell's width in pixels, rounded up to a power of two"};
    Param<int> slices{this, "slices", 32, {1, 64, 256}, "Cells along the line of sight"};

    void bin(StepContext& context, const View& view, const Frame& frame) const {
        const std::vector<Reach> reaches = lamps_in(view, frame);
        const vec2 depths = lit_depths(reaches, view, frame);
        int slice_count = slices;
        for (auto shift = static_cast<int>(std::bit_width(static_cast<unsigned>(tile - 1)));; ++shift) {
            const Grid grid{{((view.size - 1) >> shift) + 1, slice_count},
                            shift,
                            depths.x,
                            square(static_cast<float>(slice_count)) / (depths.y - depths.x)};
            std::vector<Span> spans;
            size_t entries = area(grid.cells) * static_cast<size_t>(slice_count); // the cells themselves
            for (auto reach = reaches.begin(); reach != reaches.end() && entries <= max_entries; ++reach)
                entries += add_spans(spans, *reach, grid, view);
            if (entries <= max_entries) return write_lists(context, view, grid, spans, uint32_t(frame.lamps.size()));
            slice_count = (slice_count + 1) / 2;
        }
    }

    void record(Graph& graph) override {
        if (graph.frame.lamps.empty()) return;
        graph.for_each_view([this, &graph](const View& view) {
            graph.cpu([this, view, &frame = graph.frame](StepContext& context) { bin(context, view, frame); })
                .writes_buffer(view.own("light_grid"))
                .writes_buffer(view.own("light_cells"), Format::RG32UI)
                .writes_buffer(view.own("light_indices"), Format::RG32UI)
                .label(view.name);
        });
    }
};
LAMINA_PASS(LightCulling, "light_culling", Stage::culling, "Lists for each cell of the view the lamps that reach it");

} // namespace
} // namespace lamina
