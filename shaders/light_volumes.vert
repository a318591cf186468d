// An icosahedron around each lamp's bounds.
#include "common/view.glsl"

uniform samplerBuffer lamp_bounds;
flat out int lamp;

const float outer_radius = 1.2585; // of an icosahedron that holds a unit ball

// Two poles, and between them a band of ten corners that zigzags: each step along it makes a cap and a side.
vec3 corner_of(int triangle, int corner) {
    int step = triangle / 2;
    float height = (step & 1) == 0 ? 1.0 : -1.0;
    if ((triangle & 1) == 0 && corner == 1) return vec3(0.0, height, 0.0);
    bool reversed = ((triangle ^ step) & 1) == 0;
    int place = (step + (reversed ? 2 - corner : corner)) % 10;
    float angle = float(place) * 0.62831853;
    return vec3(2.0 * sin(angle), (place & 1) == 0 ? 1.0 : -1.0, 2.0 * cos(angle)) / sqrt(5.0);
}

void main() {
    vec4 bounds = texelFetch(lamp_bounds, gl_InstanceID);
    lamp = SHADOWED_LAMPS + gl_InstanceID;
    vec3 position = bounds.xyz + corner_of(gl_VertexID / 3, gl_VertexID % 3) * (bounds.w * outer_radius);
    gl_Position = clip_from_world * vec4(position, 1.0);
}
