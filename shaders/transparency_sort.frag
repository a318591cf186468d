// Sinks a fragment into its pixel's sorted list. Each swap is atomic, so the list comes out the same in any order.
#include "common/mesh.glsl"
#include "transparency_layers.glsl"

layout(early_fragment_tests) in;
layout(r32ui) coherent uniform uimage2DArray out_layers;
out vec4 out_layer_sums; // the first term of all fragments; both terms of those that fell off the list

void main() {
    float alpha = min(mesh_surface().alpha, 1.0);
    if (!(alpha > least_alpha) || !is_in_this_round()) discard;
    uint word = depth_bits() << 8 | uint(alpha * 255.0 + 0.5);
    for (int i = 0; i < LAYERS && word != 0u; ++i)
        word = min(word, imageAtomicMax(out_layers, ivec3(gl_FragCoord.xy, i), word));
    out_layer_sums = vec4(layer_terms(alpha).x, layer_terms(alpha_in(word)), 0.0);
}
