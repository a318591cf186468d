// In place of the rasteriser: finds the triangle that a pixel's id names, and interpolates its vertices there and at
// the next two pixels. An id is the number of a draw, counted from 1, above seven bits for its triangle.
vec2 in_uv = vec2(0.0), in_second_uv = vec2(0.0), in_lightmap_uv = vec2(0.0);
vec3 in_position = vec3(0.0), in_normal = vec3(0.0);
vec4 in_tangent = vec4(0.0), in_color = vec4(0.0), in_row_x = vec4(0.0), in_row_y = vec4(0.0), in_row_z = vec4(0.0);
vec4 in_translation_rest = vec4(0.0), in_base_color = vec4(0.0), in_finish = vec4(0.0), in_specular = vec4(0.0);
vec4 in_glow = vec4(0.0), in_relief = vec4(0.0);
#include "mesh_point.glsl"

uniform usampler2D triangle_ids;
uniform usamplerBuffer drawn; // an `Instance` of framework/render/gpu_scene.hpp for each draw
uniform usamplerBuffer drawn_indices;
uniform samplerBuffer vertex_positions;
uniform samplerBuffer vertex_normals;
uniform samplerBuffer vertex_uvs;
uniform samplerBuffer vertex_tangents;
uniform samplerBuffer vertex_colors;
uniform samplerBuffer vertex_lightmap_uvs;
uniform samplerBuffer vertex_second_uvs;

MeshPoint mesh;
MeshPoint mesh_right;
MeshPoint mesh_above;
bool is_from_behind;
bvec2 neighbours_are_alike; // whether the other pixels of the quad show the same object

// Returns the triangle's vertices.
ivec3 take_draw(uint id) {
    int first = 10 * max(int(id >> 7) - 1, 0);
#define TEXEL(number) uintBitsToFloat(texelFetch(drawn, first + number))
    in_row_x = TEXEL(0);
    in_row_y = TEXEL(1);
    in_row_z = TEXEL(2);
    in_translation_rest = TEXEL(3);
    in_base_color = TEXEL(4);
    in_finish = TEXEL(5);
    in_specular = TEXEL(6);
    in_glow = TEXEL(7);
    in_relief = TEXEL(8);
    ivec4 draw = ivec4(texelFetch(drawn, first + 9));
    float object = id > 0u ? float(draw.w) : -1.0;
    neighbours_are_alike = equal(vec2(dFdx(object), dFdy(object)), vec2(0.0));
    int corner = draw.x + 3 * int(id & 127u);
    return draw.y + ivec3(texelFetch(drawn_indices, corner).r, texelFetch(drawn_indices, corner + 1).r,
                          texelFetch(drawn_indices, corner + 2).r);
}

#define AT_CORNERS(name) mat3x4(texelFetch(name, corners.x), texelFetch(name, corners.y), texelFetch(name, corners.z))

// The corners' weights are the areas that the pixel makes with the other two, in homogeneous coordinates, so they need
// neither clipping nor a correction for perspective.
void rebuild_mesh() {
    ivec3 corners = take_draw(texelFetch(triangle_ids, ivec2(gl_FragCoord.xy), 0).r);
    mat3x4 positions = AT_CORNERS(vertex_positions);
    mat4 placed = world_from_object();
    mat3 world = mat3(placed) * mat3(positions) + mat3(placed[3].xyz, placed[3].xyz, placed[3].xyz);
    mat4x3 clip = transpose(clip_from_world * mat3x4(vec4(world[0], 1.0), vec4(world[1], 1.0), vec4(world[2], 1.0)));
    vec2 ndc = gl_FragCoord.xy / target_size * 2.0 - 1.0;
    vec3 x = clip[0] - ndc.x * clip[3];
    vec3 y = clip[1] - ndc.y * clip[3];
    mat3 areas = mat3(cross(x, y), cross(x - 2.0 / target_size.x * clip[3], y), cross(x, y - 2.0 / target_size.y * clip[3]));
    vec3 sums = vec3(1.0) * areas;
    is_from_behind = sums.x * object_handedness() * determinant(mat3(view_from_world)) < 0.0;

    // The rasteriser snaps vertices, so a pixel can lie just outside its triangle, which may even have no area.
    vec3 here = max(areas[0] * sign(sums.x), 0.0) + 1e-36;
    here /= here.x + here.y + here.z;
    MeshPoint points[3];
    for (int i = 0; i < 3; ++i) {
        vec3 weights = i > 0 && sums[i] * sign(sums.x) > 1e-36 ? here + (areas[i] / sums[i] - areas[0] / sums.x) : here;
        in_position = (positions * weights).xyz;
        in_normal = (AT_CORNERS(vertex_normals) * weights).xyz;
        in_uv = (AT_CORNERS(vertex_uvs) * weights).xy;
        in_tangent = AT_CORNERS(vertex_tangents) * weights;
        in_color = AT_CORNERS(vertex_colors) * weights;
        in_lightmap_uv = (AT_CORNERS(vertex_lightmap_uvs) * weights).xy;
        in_second_uv = (AT_CORNERS(vertex_second_uvs) * weights).xy;
        points[i] = mesh_point(placed_vertex());
    }
    mesh = points[0];
    mesh_right = points[1];
    mesh_above = points[2];
}
