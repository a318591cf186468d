// Work of no meaning, which keeps the GPU busy: see framework/render/busy_work.hpp.
in vec2 uv;
out vec4 out_color;

void main() {
    out_color = sin(cos(uv.xyxy * vec4(3.0, 5.0, 7.0, 11.0)) * 13.0);
}
