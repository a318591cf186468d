#include "paraboloid.glsl"

uniform samplerCube probe;
uniform float layer;
in vec2 uv;
out vec4 out_paraboloid;

void main() {
    out_paraboloid = textureLod(probe, from_paraboloid(uv, layer), 0.0);
}
