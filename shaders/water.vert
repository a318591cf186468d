// One vertex for each patch of the disc.
out vec2 corner;

void main() {
    corner = vec2(gl_VertexID % SECTORS, gl_VertexID / SECTORS);
}
