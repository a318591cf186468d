#include "water.glsl"

layout(quads, equal_spacing) in;
uniform int tessellation;
in vec2 patch_corner[];
out vec3 position;

// Waves that are shorter than the gaps between vertices are left to the normals.
void main() {
    position = on_disc(patch_corner[0] + gl_TessCoord.xy);
    float gap = length(position.xz) * 7.0 / float(RINGS * tessellation);
    float level = log2(max(gap / map_width * float(textureSize(waves, 0).x), 1.0));
    position.y += wave_height * textureLod(waves, in_wave_map(position), level).z;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
