// What materials, lights and hooks hand to each other. Positions and directions are in world space.

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

struct Material {
    vec4 base_color;
    float metallic;
    float roughness;
    vec3 specular;
    vec3 emission;
    float height_scale;
    float transmission;
    float ior;
    vec4 layers; // of its colour, detail, glow and height maps
};

// A point on a mesh, before its material's maps are read.
struct Fragment {
    Material material;
    vec3 position;
    vec3 normal;  // unit, on the mesh's front
    vec4 tangent; // with MESH_TANGENTS
    vec4 color;
    vec2 uv;
    vec2 lightmap_uv;
    vec2 uv_dx; // changes to the next pixel
    vec2 uv_dy;
    vec3 position_dx;
    vec3 position_dy;
    bool from_behind;
    vec3 spare;         // what a tessellation or geometry hook hands to its own surface hook
    vec3 mapped_normal; // in tangent space; filled in for hooks once the material is read
    vec2 second_uv;
    vec2 second_uv_dx;
    vec2 second_uv_dy;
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
    bool baked; // `emission` already has the diffuse light of all lights that stand still

    // glTF's extensions, for pbr. Each counts only where the material has it.
    vec3 reflectance; // of the dielectric, head-on
    float specular_weight;
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    vec3 sheen_color;
    float sheen_roughness;
    float anisotropy;
    vec3 anisotropy_direction; // in which it is rougher
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness; // nanometres
    float transmission;
    float ior;
    float thickness;
    vec3 transmittance; // of the body
    vec3 behind;        // the radiance that arrives through it, exposed
};

Surface grey_surface() {
    return Surface(vec3(0.0), vec3(0.0, 1.0, 0.0), vec3(0.5), 1.0, false, 0.0, 1.0, vec3(0.0), vec3(0.0), 1.0, false,
                   vec3(0.04), 1.0, 0.0, 0.0, vec3(0.0, 1.0, 0.0), vec3(0.0), 0.0, 0.0, vec3(1.0, 0.0, 0.0), 0.0, 1.3,
                   0.0, 0.0, 1.5, 0.0, vec3(1.0), vec3(0.0));
}

// The environment's light, exposed.
struct Ambient {
    vec3 diffuse;  // the cosine-weighted mean around the normal
    vec3 specular; // the mean over the specular lobe
    vec2 blocked;  // the shares of those two lobes in which a hook has found the scene in the way
};

// One light where it reaches a surface.
struct Arrival {
    vec3 direction;   // towards the light
    vec3 illuminance; // exposed, on a surface that faces it
    float diffuse;    // how much of it counts for the diffuse term
    int sun;          // its number, or -1 for a lamp
    int lamp;         // its number, or -1 for a sun
    bool shadowed;    // it is one of the first SHADOWED_LAMPS lamps
};

// Phong's exponent is kept as a roughness, so that both models fill the same channel of a G-buffer.
float shininess_of(Surface surface) {
    return exp2(11.0 * (1.0 - surface.roughness));
}

// The share of each colour that goes straight through it.
vec3 passing_through(Surface surface) {
    return surface.albedo * surface.transmittance * (surface.transmission * (1.0 - surface.metallic));
}

// A surface bends what passes it the less, the nearer its index of refraction is to that of air.
float transmitted_roughness(Surface surface) {
    return surface.roughness * clamp(2.0 * surface.ior - 2.0, 0.0, 1.0);
}
