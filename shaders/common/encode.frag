// Stands in for tone mapping where a pipeline has none: what is too bright is cut off.
#include "develop.glsl"

in vec2 uv;
out vec4 out_color;

void main() {
    out_color = for_display(exposed_color(uv));
}
