#include "common/relief.glsl"

// The normal comes from the height map at each pixel, so it is right however coarse the triangles are.
void displacement(inout Surface surface, Fragment fragment) {
#ifndef MATERIAL_NORMAL_MAP
    surface.normal = bumped_normal(fragment, 1.0);
#endif
#ifdef WIREFRAME
    float off_the_line = smoothstep(0.0, 1.0, -largest(-fragment.spare / max(fwidth(fragment.spare), 1e-9)));
    surface.albedo *= mix(0.05, 1.0, off_the_line);
    surface.emission *= off_the_line;
#endif
}
