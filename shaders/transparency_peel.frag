// The depth of the nearest glass in front of what is opaque, or of the next behind the last one found.
#include "common/mesh.glsl"

uniform sampler2D opaque_depth;
uniform sampler2D nearer_glass;

void main() {
    cut_holes();
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (gl_FragCoord.z < texelFetch(opaque_depth, pixel, 0).r) discard;
#ifdef HAS_NEARER_GLASS
    if (gl_FragCoord.z >= texelFetch(nearer_glass, pixel, 0).r * 0.99999) discard;
#endif
}
