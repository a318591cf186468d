// Where light leaves the bodies of glass: the outward normals of their back faces.
#include "common/mesh.glsl"

out vec4 out_glass_backs;

void main() {
#ifndef MATERIAL_VOLUME
    discard;
#endif
    out_glass_backs = vec4(mesh_fragment().normal, 1.0);
}
