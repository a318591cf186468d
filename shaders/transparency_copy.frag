uniform sampler2D color;
out vec4 out_behind;

void main() {
    out_behind = texelFetch(color, ivec2(gl_FragCoord.xy), 0);
}
