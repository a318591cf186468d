// From mesh.vert to the fragment shader. VARYING is `out` in one and `in` in the other.
VARYING vec3 mesh_position;
VARYING vec3 mesh_normal;
VARYING vec2 mesh_uv;
VARYING vec4 mesh_tangent;
VARYING vec4 mesh_color;
flat VARYING vec4 material_base_color;
flat VARYING vec4 material_finish;
flat VARYING vec3 material_specular;
flat VARYING vec4 material_glow;
