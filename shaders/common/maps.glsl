// Reading a material's maps. They are packed as in framework/render/material_textures.hpp.
#include "math.glsl"
#include "surface.glsl"
#include "view.glsl"

#if defined(LLVMPIPE_ANISOTROPY) && (defined(GRADIENTS_ARE_THE_SCREENS) || defined(MESH_FROM_IDS))
// llvmpipe 25.0's anisotropic filter divides by zero where the UVs stand still. This moves them by a few ulps.
vec2 never_constant(vec2 uv) {
    vec2 is_constant = vec2(dFdx(uv) == vec2(0.0), dFdy(uv) == vec2(0.0));
    return uv + is_constant * mod(floor(gl_FragCoord.xy), 2.0) * 1e-6 * max(abs(uv), 1.0);
}
#else
#define never_constant(uv) uv
#endif

#if defined(LLVMPIPE_ANISOTROPY) && defined(MESH_FROM_IDS)
// The value that one pixel of this 2x2 quad has. `corner` is where this pixel lies in the quad.
vec2 quad_broadcast(vec2 value, vec2 corner, bool is_source) {
    value = is_source ? value : vec2(0.0);
    value += value + dFdxFine(value) * (1.0 - 2.0 * corner.x); // plus the neighbour's
    return value + value + dFdyFine(value) * (1.0 - 2.0 * corner.y);
}

// llvmpipe's anisotropic filter ignores textureGrad's gradients, and takes the differences within the quad, whose other
// pixels may show other triangles here. So the quad samples once for each pixel, at coordinates with that one's gradients.
vec4 sample_with_quad(sampler2DArray maps, float layer, Fragment fragment, float bias) {
    vec2 corner = mod(floor(gl_FragCoord.xy), 2.0);
    vec4 result = vec4(0.0);
    for (int pixel = 0; pixel < 4; ++pixel) {
        vec2 offset = corner - vec2(pixel & 1, pixel >> 1);
        bool is_own = offset == vec2(0.0);
        vec2 uv = quad_broadcast(fragment.uv, corner, is_own)
                + offset.x * quad_broadcast(fragment.uv_dx, corner, is_own)
                + offset.y * quad_broadcast(fragment.uv_dy, corner, is_own);
        vec4 texel = texture(maps, vec3(never_constant(uv), layer), bias);
        result = is_own ? texel : result;
    }
    return result;
}
#endif

vec4 read_map(sampler2DArray maps, float layer, Fragment fragment) {
    float bias = still_mip_bias - 0.5; // a bilinear tap is two texels wide, so the usual level blurs more than it must
#if defined(GRADIENTS_ARE_THE_SCREENS) && !defined(MATERIAL_PARALLAX) // the same result, sooner
    return texture(maps, vec3(never_constant(fragment.uv), layer), bias);
#elif defined(LLVMPIPE_ANISOTROPY) && defined(MESH_FROM_IDS)
    return sample_with_quad(maps, layer, fragment, bias);
#else
    float finer = exp2(bias);
    return textureGrad(maps, vec3(never_constant(fragment.uv), layer), fragment.uv_dx * finer, fragment.uv_dy * finer);
#endif
}

// The fragment with a map's own coordinates as its UVs. mapping_of() in material_extras.hpp makes the matrix.
Fragment as_mapped(Fragment fragment, mat3 mapping) {
#ifdef MESH_SECOND_UVS
    bool second = mapping[0].z > 0.0;
    fragment.uv = second ? fragment.second_uv : fragment.uv;
    fragment.uv_dx = second ? fragment.second_uv_dx : fragment.uv_dx;
    fragment.uv_dy = second ? fragment.second_uv_dy : fragment.uv_dy;
#endif
    fragment.uv = mat2(mapping) * fragment.uv + mapping[2].xy;
    fragment.uv_dx = mat2(mapping) * fragment.uv_dx;
    fragment.uv_dy = mat2(mapping) * fragment.uv_dy;
    return fragment;
}

// The fragment as one of the packed textures sees it.
#ifdef MATERIAL_MAPPINGS
uniform mat3 color_mapping;
uniform mat3 detail_mapping;
uniform mat3 glow_mapping;
#define AS_PACKED(name) as_mapped(fragment, name##_mapping)
#else
#define AS_PACKED(name) fragment
#endif

// For a map that has a texture to itself.
#define EXTRA_MAP(name) uniform sampler2DArray name##_maps; uniform mat3 name##_mapping
#define READ_EXTRA(name) read_map(name##_maps, name##_mapping[1].z, as_mapped(fragment, name##_mapping))

// Tangent and bitangent: the directions in which u grows and the image goes up.
mat2x3 tangent_frame(Fragment fragment) {
    vec3 n = fragment.normal;
#ifdef MESH_TANGENTS
    vec3 tangent = unit(fragment.tangent.xyz - n * dot(n, fragment.tangent.xyz));
    return mat2x3(tangent, cross(n, tangent) * sign(fragment.tangent.w));
#else
    // Solves d(position) = T du + B dv from the steps to the next pixels. Only the determinant's sign matters, and
    // it makes mirrored UVs come out right. Degenerate UVs give zero vectors.
    vec3 along_u = fragment.position_dx * fragment.uv_dy.y - fragment.position_dy * fragment.uv_dx.y;
    vec3 along_v = fragment.position_dy * fragment.uv_dx.x - fragment.position_dx * fragment.uv_dy.x;
    float side = sign(fragment.uv_dx.x * fragment.uv_dy.y - fragment.uv_dy.x * fragment.uv_dx.y);
    vec3 tangent = unit(along_u - n * dot(n, along_u));
    vec3 across = cross(n, tangent);
    return mat2x3(tangent * side, across * (dot(across, along_v) < 0.0 ? side : -side));
#endif
}
