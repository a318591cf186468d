// For the fragment shader of a `meshes` step: mesh_surface() is the surface at this pixel.
#define GRADIENTS_ARE_THE_SCREENS
#include "material.glsl"

#define VARYING in
#include "mesh_varyings.glsl"

Material mesh_material() {
    return Material(material_base_color, material_finish.x, material_finish.y, material_specular, material_glow.rgb,
                    vec3(material_finish.zw, material_glow.w));
}

Fragment mesh_fragment() {
    Fragment fragment = Fragment(mesh_position, unit(mesh_normal), mesh_tangent, vec4(1.0), mesh_uv, dFdx(mesh_uv),
                                 dFdy(mesh_uv), dFdx(mesh_position), dFdy(mesh_position), false, vec3(0.0, 0.0, 1.0));
#ifdef MESH_COLORS
    fragment.color = mesh_color;
#endif
#ifdef MATERIAL_DOUBLE_SIDED
    fragment.from_behind = !gl_FrontFacing;
#endif
    return fragment;
}

void cut_out(float alpha) {
#ifdef MATERIAL_MASK
    if (alpha < 0.5) discard;
#endif
}

Surface mesh_surface() {
    Surface surface = surface_of(mesh_material(), mesh_fragment());
    cut_out(surface.alpha);
    return surface;
}
