// A tightly curved mirror shows a wide cone in each pixel, and one sample of that would sparkle. So it is made as rough
// as that cone is wide.
void reflection_curvature(inout Surface surface, Fragment fragment) {
    float turn = max(length(dFdx(surface.normal)), length(dFdy(surface.normal)));
    surface.roughness = max(surface.roughness, min(sqrt(0.5 * turn), 0.2));
}
