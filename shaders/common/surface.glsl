// What materials, lights and hooks hand to each other. Positions and directions are in world space.

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

// A point on a mesh, before its material is read.
struct Fragment {
    vec3 position;
    vec3 normal;  // unit, on the mesh's front
    vec4 tangent; // with MESH_TANGENTS
    vec4 color;
    vec2 uv;
    vec2 uv_dx; // changes to the next pixel
    vec2 uv_dy;
    vec3 position_dx;
    vec3 position_dy;
    bool from_behind;
    vec3 mapped_normal; // in tangent space; filled in for hooks once the material is read
};

// All that lighting needs to know of a point.
struct Surface {
    vec3 position;
    vec3 normal;
    vec3 albedo; // the base colour, or Phong's kd
    float alpha;
    bool phong;
    float metallic;
    float roughness; // for Phong, see shininess_of()
    vec3 specular;   // Phong's ks
    vec3 emission;   // exposed
    float occlusion;
};

// One light where it reaches a surface.
struct Arrival {
    vec3 direction;   // towards the light
    vec3 illuminance; // exposed, on a surface that faces it
    int sun;          // its number, or -1 for a lamp
};

// Phong's exponent is kept as a roughness, so that both models fill the same channel of a G-buffer.
float shininess_of(Surface surface) {
    return exp2(11.0 * (1.0 - surface.roughness));
}
