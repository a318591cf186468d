#if defined(MATERIAL_BLEND) && defined(HAS_DEPTH)
#include "common/depth.glsl"

uniform sampler2D depth;
uniform float billboards_softness;
#endif

void billboards(inout Surface surface, Fragment fragment) {
#if defined(MATERIAL_BLEND) && defined(HAS_DEPTH)
    float room = view_depth(texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r) - view_depth(gl_FragCoord.z);
    surface.alpha *= saturate(room / max(billboards_softness * fragment.spare.y, 1e-20));
#endif
}
