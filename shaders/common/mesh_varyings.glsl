// What each stage of a `meshes` step hands to the next: `out MESH_VARYINGS name;` and `in MESH_VARYINGS name;`.
#define MESH_VARYINGS MeshVaryings { MESH_FIELDS(centroid, flat) }
#define MESH_FIELDS(CENTROID, FLAT) \
    vec3 position;                  \
    vec3 normal;                    \
    vec2 uv;                        \
    vec2 second_uv;                 \
    vec4 tangent;                   \
    CENTROID vec4 color;            \
    CENTROID vec2 lightmap_uv;      \
    vec3 spare;                     \
    FLAT vec4 base_color;           \
    FLAT vec4 finish;               \
    FLAT vec3 specular;             \
    FLAT int object;                \
    FLAT vec4 glow;                 \
    FLAT vec4 relief;

// Sets all of them in `to`: those of the material as they are in `from`, and each other one to EACH(its name).
#define HAND_ON(to, from, EACH)         \
    to.position = EACH(position);       \
    to.normal = EACH(normal);           \
    to.uv = EACH(uv);                   \
    to.second_uv = EACH(second_uv);     \
    to.tangent = EACH(tangent);         \
    to.color = EACH(color);             \
    to.lightmap_uv = EACH(lightmap_uv); \
    to.spare = EACH(spare);             \
    to.base_color = from.base_color;    \
    to.finish = from.finish;            \
    to.specular = from.specular;        \
    to.object = from.object;            \
    to.glow = from.glow;                \
    to.relief = from.relief
