#include "common/mesh_varyings.glsl"
#include "taa_motion.glsl"

uniform samplerBuffer past_places;

#ifdef MESH_WITHOUT_VARYINGS
void main() {
    discard;
}
#else
in MESH_VARYINGS mesh;

void main() {
    int first = 4 * mesh.object;
    mat4 past_clip_from_world = mat4(texelFetch(past_places, first), texelFetch(past_places, first + 1),
                                     texelFetch(past_places, first + 2), texelFetch(past_places, first + 3));
    write_motion(past_clip_from_world * vec4(mesh.position, 1.0));
}
#endif
