uniform float kind;
out float out_stencil;

void main() {
    out_stencil = kind;
}
