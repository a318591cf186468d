#include <lamina/scene/occlusion_buffer.hpp>

#include <algorithm>
#include <array>

namespace lamina {
namespace {

constexpr int tile_size = 8;
constexpr std::array<float, tile_size> lines{0, 1, 2, 3, 4, 5, 6, 7};
constexpr uint64_t whole_tile = ~uint64_t{0};
constexpr float boundless = 1e30f;

// The driver rounds differently. These leave room for that, so nothing that it would draw is called hidden.
constexpr float slack_pixels = 1.f / 64;
constexpr float slack_depth = 1.0001f;

dvec3 xyw(const OcclusionBuffer::Vertex& vertex) {
    return {vertex.point.x, vertex.point.y, vertex.point.w};
}

// The first pixel whose centre is at or beyond `place`, kept from `first` to `end`.
int pixel_from(float place, int first, int end) {
    const float kept = std::min(std::max(place, float(first)), float(end));
    return end - static_cast<int>(float(end) + 0.5f - kept);
}

// A run of pixels in each line of a row of tiles. The loops over lines are written so that they vectorise.
struct Spans {
    std::array<int, tile_size> first;
    std::array<int, tile_size> end;

    uint64_t mask_of(int column) const {
        std::array<uint8_t, tile_size> from{};
        std::array<uint8_t, tile_size> to{};
        for (size_t line = 0; line < tile_size; ++line) {
            from[line] = static_cast<uint8_t>(std::min(std::max(first[line] - column * tile_size, 0), tile_size));
            to[line] = static_cast<uint8_t>(std::min(std::max(end[line] - column * tile_size, 0), tile_size));
        }
        uint64_t mask = 0;
        for (size_t line = 0; line < tile_size; ++line)
            mask = mask << tile_size | ((0xFFU << from[line]) & ((1U << to[line]) - 1));
        return mask;
    }
};

} // namespace

OcclusionBuffer::Vertex::Vertex(vec4 homogeneous)
    : point(homogeneous), low(point.w > 0 ? vec3(point) / point.w : vec3(-boundless)),
      high(point.w > 0 ? low : vec3(boundless)) {}

double winding(const OcclusionBuffer::Vertex& a, const OcclusionBuffer::Vertex& b, const OcclusionBuffer::Vertex& c) {
    return dot(cross(xyw(a), xyw(b)), xyw(c));
}

// Edges and depth as linear functions of (x, y, 1). Homogeneous coordinates give them without any clipping: Olano and
// Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997. Two triangles get the very same numbers
// for an edge that they share, so no pixel slips between them.
struct OcclusionBuffer::Triangle {
    Triangle(const Vertex& a, const Vertex& b, const Vertex& c, double determinant, vec2 depths) : depth_range(depths) {
        edges = dmat3(cross(xyw(b), xyw(c)), cross(xyw(c), xyw(a)), cross(xyw(a), xyw(b)));
        depth = edges * dvec3(a.point.z, b.point.z, c.point.z) / determinant;
        for (int i = 0; i < 3; ++i) {
            dvec3& edge = edges[i];
            const double across =
                std::abs(edge.x) > 1e-9 * std::abs(edge.y) ? edge.x : 1e-9 * edge.y + 1e-300; // never level
            edge = {-edge.y / across, -edge.z / across, across * determinant};
        }
    }

    // The pixels that it covers in each line of a row of tiles, kept from `first` to `end`.
    Spans spans_in(int row, int first, int end) const {
        std::array<float, tile_size> left{};
        std::array<float, tile_size> right{};
        left.fill(float(first));
        right.fill(float(end));
        for (int i = 0; i < 3; ++i) {
            const auto slope = static_cast<float>(edges[i].x);
            const auto start = static_cast<float>(edges[i].x * (row * tile_size + 0.5) + edges[i].y);
            if (edges[i].z > 0) {
                for (size_t line = 0; line < tile_size; ++line)
                    left[line] = std::max(left[line], start + slope * lines[line]);
            } else {
                for (size_t line = 0; line < tile_size; ++line)
                    right[line] = std::min(right[line], start + slope * lines[line]);
            }
        }
        Spans spans{};
        for (size_t line = 0; line < tile_size; ++line) {
            spans.first[line] = pixel_from(left[line], first, end);
            spans.end[line] = pixel_from(right[line], first, end);
        }
        return spans;
    }

    // Its farthest and nearest depth in a tile.
    vec2 depths_in(int column, int row) const {
        const double middle = dot(depth, dvec3((column + 0.5) * tile_size, (row + 0.5) * tile_size, 1));
        const double change = (std::abs(depth.x) + std::abs(depth.y)) * tile_size / 2;
        return {std::max(float(middle - change), depth_range.x), std::min(float(middle + change), depth_range.y)};
    }

    dmat3 edges{0}; // x = edge.x * y + edge.y; the triangle lies to its right if edge.z > 0
    dvec3 depth{0};
    vec2 depth_range;
};

OcclusionBuffer::OcclusionBuffer(ivec4 area, bool clamps_depth)
    : first_(ivec2(area) / tile_size), last_((ivec2(area) + ivec2(area.z, area.w) + tile_size - 1) / tile_size - 1),
      columns_(last_.x - first_.x + 1), clamps_depth_(clamps_depth), tiles_(lamina::area(last_ - first_ + 1)) {}

// The first x and y, and the x and y past the last.
ivec4 OcclusionBuffer::pixels_in(vec3 low, vec3 high) const {
    const ivec2 first = first_ * tile_size;
    const ivec2 end = (last_ + 1) * tile_size;
    return {pixel_from(low.x - slack_pixels, first.x, end.x), pixel_from(low.y - slack_pixels, first.y, end.y),
            pixel_from(high.x + slack_pixels, first.x, end.x), pixel_from(high.y + slack_pixels, first.y, end.y)};
}

bool OcclusionBuffer::may_show(vec3 low, vec3 high) const {
    const ivec4 pixels = pixels_in(low, high);
    if (pixels.x >= pixels.z || pixels.y >= pixels.w) return false;
    for (int row = pixels.y / tile_size; row * tile_size < pixels.w; ++row)
        for (int column = pixels.x / tile_size; column * tile_size < pixels.z; ++column)
            if (high.z * slack_depth >= tiles_[index_of(column, row)].depth) return true;
    return false;
}

bool OcclusionBuffer::add(const Vertex& a, const Vertex& b, const Vertex& c, bool is_opaque) {
    const vec3 low = min(min(a.low, b.low), c.low);
    const vec3 high = max(max(a.high, b.high), c.high);
    if (std::max({a.point.w, b.point.w, c.point.w}) <= 0 || !may_show(low, high)) return false;
    const double determinant = winding(a, b, c);
    if (determinant == 0) return false;

    const Triangle triangle(a, b, c, determinant, {low.z, high.z});
    const ivec4 pixels = pixels_in(low, high);
    bool shows = false;
    for (int row = pixels.y / tile_size; row * tile_size < pixels.w; ++row)
        shows |= add_row(triangle, row, pixels, is_opaque);
    return shows;
}

bool OcclusionBuffer::add_row(const Triangle& triangle, int row, ivec4 pixels, bool is_opaque) {
    const Spans spans = triangle.spans_in(row, pixels.x, pixels.z);
    const auto [least_first, most_first] = std::ranges::minmax(spans.first);
    const auto [least_end, most_end] = std::ranges::minmax(spans.end);
    // A pixel more each way, which the driver's rounding may add.
    const int first = std::max(std::min(least_first, most_end) - 1, pixels.x);
    const int end = std::min(std::max(least_first, most_end) + 1, pixels.z);

    bool shows = false;
    for (int column = first / tile_size; column * tile_size < end; ++column) {
        Tile& tile = tiles_[index_of(column, row)];
        const vec2 depths = triangle.depths_in(column, row);
        if (depths.y * slack_depth < tile.depth) continue;
        shows = true;
        if (!is_opaque || depths.x <= tile.depth || (depths.y > 1 && !clamps_depth_)) continue;
        const bool inside = most_first <= column * tile_size && (column + 1) * tile_size <= least_end;
        if (const uint64_t mask = inside ? whole_tile : spans.mask_of(column); mask != 0) tile.cover(mask, depths.x);
    }
    return shows;
}

void OcclusionBuffer::Tile::cover(uint64_t pixels, float far_depth) {
    // Pixels much nearer than those gathered so far start afresh, since merging would waste their depth.
    if (mask == 0 || pixels == whole_tile || far_depth - masked_depth > masked_depth - depth) {
        mask = 0;
        masked_depth = far_depth;
    }
    mask |= pixels;
    masked_depth = std::min(masked_depth, far_depth);
    if (mask == whole_tile) *this = {masked_depth, 0, 0};
}

} // namespace lamina
