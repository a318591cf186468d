// Which lamps without shadows to try at a pixel: those of its cell where the view has light lists, else all. They
// come in pairs, which halves the fetches and the rounds of the loop. The dark lamp fills up an odd list.
#include "view.glsl"

uniform int lamp_count;

#ifdef HAS_LIGHT_CELLS

// `Grid` in passes/light_culling.cpp.
layout(std140) uniform light_grid {
    ivec3 cells;
    int tile_shift;
    float near_depth;
    float slices_squared_per_depth;
} grid;
uniform usamplerBuffer light_cells;   // the first pair of each cell, and the end of its pairs
uniform usamplerBuffer light_indices; // pairs

ivec2 pairs_at(ivec2 pixel, vec3 position) {
    float depth = dot(depth_plane, vec4(position, 1.0));
    float slice = sqrt(max(depth - grid.near_depth, 0.0) * grid.slices_squared_per_depth);
    ivec3 cell = min(ivec3(pixel >> grid.tile_shift, min(slice, 1e6)), grid.cells - 1);
    return ivec2(texelFetch(light_cells, (cell.z * grid.cells.y + cell.y) * grid.cells.x + cell.x).xy);
}

ivec2 lamp_pair(int pair) {
    return ivec2(texelFetch(light_indices, pair).xy);
}

#else

ivec2 pairs_at(ivec2 pixel, vec3 position) {
    return ivec2(0, (lamp_count - SHADOWED_LAMPS + 1) / 2);
}

ivec2 lamp_pair(int pair) {
    return SHADOWED_LAMPS + 2 * pair + ivec2(0, 1);
}

#endif
