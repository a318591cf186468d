uniform sampler2D reflections;
out vec4 out_color;

void main() {
    out_color = texelFetch(reflections, ivec2(gl_FragCoord.xy), 0);
}
