#include "mesh.glsl"

void main() {
#if defined(VIEW_CASTS_SHADOWS) && (defined(MATERIAL_BLEND) || defined(MATERIAL_TRANSMISSION))
    // A map holds no partial shadows. Over the frames of a still, the threshold makes them.
    Surface surface = mesh_surface();
    float stopped = 1.0 - luminance(passing_through(surface));
#ifdef MATERIAL_BLEND
    stopped *= surface.alpha;
#endif
    if (stopped < still_fraction) discard;
#else
    cut_holes();
#endif
}
