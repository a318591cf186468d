// For the fragment shader of a `meshes` step: mesh_surface() is the surface at this pixel.
#ifdef MESH_FROM_IDS
#include "mesh_from_ids.glsl"
#define DX(name) (mesh_right.name - mesh.name)
#define DY(name) (mesh_above.name - mesh.name)
#else
#define GRADIENTS_ARE_THE_SCREENS
#define DX(name) dFdx(mesh.name)
#define DY(name) dFdy(mesh.name)
#define is_from_behind !gl_FrontFacing
const bvec2 neighbours_are_alike = bvec2(true);
#endif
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

#ifndef MESH_FROM_IDS
in MESH_VARYINGS mesh;
#endif

Fragment mesh_fragment() {
    Material material = Material(mesh.base_color, mesh.finish.x, mesh.finish.y, mesh.specular, mesh.glow.rgb,
                                 mesh.relief.x, mesh.relief.z, mesh.relief.w,
                                 vec4(mesh.finish.zw, mesh.glow.w, mesh.relief.y));
    Fragment fragment = Fragment(material, mesh.position, unit(mesh.normal), mesh.tangent, vec4(1.0), mesh.uv,
                                 mesh.lightmap_uv, DX(uv), DY(uv), DX(position), DY(position), false, mesh.spare,
                                 vec3(0.0, 0.0, 1.0), mesh.second_uv, DX(second_uv), DY(second_uv));
#ifdef MESH_COLORS
    fragment.color = mesh.color;
#endif
#ifdef MATERIAL_DOUBLE_SIDED
    fragment.from_behind = is_from_behind;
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
#ifdef MESH_FROM_IDS
    rebuild_mesh();
    return surface_of(mesh_fragment());
#else
    Surface surface = surface_of(mesh_fragment());
    cut_out(surface.alpha);
    return surface;
#endif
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
