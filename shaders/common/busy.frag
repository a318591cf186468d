// Work of no meaning, for testing the driver's timer queries.
in vec2 uv;
out vec4 out_color;

void main() {
    out_color = sin(cos(uv.xyxy * vec4(3.0, 5.0, 7.0, 11.0)) * 13.0);
}
