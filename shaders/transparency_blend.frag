// Adds a fragment's light, less what the layers in front of it stop.
#include "transparency_glass.glsl"
#include "transparency_layers.glsl"

uniform usampler2DArray layers;
uniform sampler2D layer_sums;
out vec4 out_color;

// Fragments whose order is unknown, since they are equally far or the list is full, share their joint cover by alpha.
float share_seen(ivec2 pixel) {
    int last = int(texelFetch(layers, ivec3(pixel, LAYERS - 1), 0).r >> 8);
    int own = max(int(depth_bits()), last);
    vec2 group = own == last ? texelFetch(layer_sums, pixel, 0).gb : vec2(0.0);
    float passing = 1.0;
    for (int i = 0; i < LAYERS; ++i) {
        uint word = texelFetch(layers, ivec3(pixel, i), 0).r;
        int nearer = int(word >> 8) - own;
        if (nearer < -1) break;
        if (nearer > 1)
            passing *= 1.0 - alpha_in(word);
        else
            group += layer_terms(alpha_in(word));
    }
    return passing * (1.0 - exp(-group.x)) / max(group.y, least_alpha);
}

void main() {
    Surface surface = mesh_surface();
    if (!(surface.alpha > least_alpha) || !is_in_this_round()) discard;
    float share = min(surface.alpha, 1.0) * share_seen(ivec2(gl_FragCoord.xy));
    if (share == 0.0) discard;
    out_color = vec4(radiance_with_behind(surface) * share, 0.0);
}
