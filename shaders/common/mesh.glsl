// For the fragment shader of a `meshes` step: mesh_surface() is the surface at this pixel.
#define GRADIENTS_ARE_THE_SCREENS
#include "material.glsl"
#include "mesh_varyings.glsl"

#ifdef MESH_WITHOUT_VARYINGS

// All that can be known of a mesh whose stages are its material's own: where it is.
Surface mesh_surface() {
    vec4 position = world_from_clip * vec4(gl_FragCoord.xy / target_size * 2.0 - 1.0, gl_FragCoord.z, 1.0);
    Surface surface = grey_surface();
    surface.position = position.xyz / position.w;
    surface.normal = unit(cross(unit(dFdx(surface.position)), unit(dFdy(surface.position))));
    return surface;
}

#else

in MESH_VARYINGS mesh;

Fragment mesh_fragment() {
    Material material = Material(mesh.base_color, mesh.finish.x, mesh.finish.y, mesh.specular, mesh.glow.rgb,
                                 mesh.relief.x, mesh.relief.z, mesh.relief.w,
                                 vec4(mesh.finish.zw, mesh.glow.w, mesh.relief.y));
    Fragment fragment = Fragment(material, mesh.position, unit(mesh.normal), mesh.tangent, vec4(1.0), mesh.uv,
                                 mesh.lightmap_uv, dFdx(mesh.uv), dFdy(mesh.uv), dFdx(mesh.position),
                                 dFdy(mesh.position), false, mesh.spare, vec3(0.0, 0.0, 1.0), mesh.second_uv,
                                 dFdx(mesh.second_uv), dFdy(mesh.second_uv));
#ifdef MESH_COLORS
    fragment.color = mesh.color;
#endif
#ifdef MATERIAL_DOUBLE_SIDED
    fragment.from_behind = !gl_FrontFacing;
#endif
    return fragment;
}

void cut_out(float alpha) {
#ifdef VIEW_HAS_CLIP_PLANE
    if (dot(clip_plane, vec4(mesh.position, 1.0)) < 0.0) discard;
#endif
#ifdef MATERIAL_MASK
    if (alpha < 0.5) discard;
#endif
}

Surface mesh_surface() {
    Surface surface = surface_of(mesh_fragment());
    cut_out(surface.alpha);
    return surface;
}

// Discards what mesh_surface() would, with no more work than that takes.
void cut_holes() {
#ifdef SURFACE_DISCARDS
    mesh_surface();
#else
    cut_out(base_color_of(mesh_fragment()).a);
#endif
}

#endif
