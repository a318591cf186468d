uniform float alpha;
in vec3 blended_color;
out vec4 out_color;

// Blending then stores alpha * this colour + (1 - alpha) * the colour that was there.
void main() {
    out_color = vec4(blended_color, alpha);
}
