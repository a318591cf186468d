#pragma once

#include <lamina/base/math.hpp>

#include <vector>

namespace lamina {

// A depth buffer on the CPU that is exact about which pixels are covered and cautious about how near: each tile of 8x8
// pixels keeps a bit mask and two depths. After Hasselgren, Andersson and Akenine-Möller, "Masked Software Occlusion
// Culling", 2016. Depth is reversed, so larger is nearer.
class OcclusionBuffer {
public:
    // A vertex in homogeneous pixel coordinates: x / w and y / w count pixels, and z / w is the depth.
    struct Vertex {
        explicit Vertex(vec4 homogeneous);

        vec4 point;
        vec3 low; // of its bounds on the screen, which are boundless where it is behind the eye
        vec3 high;
    };

    // Only the pixels of `area` (x, y, width, height) matter. What is nearer than depth 1 is cut away, and so hides
    // nothing, unless `clamps_depth`.
    OcclusionBuffer(ivec4 area, bool clamps_depth);

    // False only if nothing inside these bounds on the screen can show in any pixel.
    bool may_show(vec3 low, vec3 high) const;

    // The same for a triangle, which then hides what is behind it if `is_opaque`.
    bool add(const Vertex& a, const Vertex& b, const Vertex& c, bool is_opaque);

private:
    struct Tile {
        float depth = 0;        // every pixel is at least this near
        float masked_depth = 0; // and those in the mask at least this near
        uint64_t mask = 0;

        void cover(uint64_t pixels, float far_depth);
    };
    struct Triangle;

    ivec4 pixels_in(vec3 low, vec3 high) const;
    size_t index_of(int x, int y) const { return area({columns_, y - first_.y}) + static_cast<size_t>(x - first_.x); }
    bool add_row(const Triangle& triangle, int row, ivec4 pixels, bool is_opaque);

    ivec2 first_; // tile
    ivec2 last_;
    int columns_;
    bool clamps_depth_;
    std::vector<Tile> tiles_;
};

// Positive if the triangle is counter-clockwise on the screen, wherever its corners are.
double winding(const OcclusionBuffer::Vertex& a, const OcclusionBuffer::Vertex& b, const OcclusionBuffer::Vertex& c);

} // namespace lamina
