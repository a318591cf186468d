// Tints the picture and darkens its corners.
uniform sampler2D color; // a sampler reads the resource of its name: try `depth`, `normal` or `ao`

uniform float amount = 0.6;              //@ 0..1 How dark the corners get
uniform vec3 tint = vec3(1.0, 0.9, 0.75); //@ color Multiplies the picture

in vec2 uv;         // from the bottom left
out vec4 out_color; // out_NAME writes the resource NAME

void main() {
    vec4 picture = texture(color, uv);
    float corner = smoothstep(0.3, 0.75, distance(uv, vec2(0.5)));
    out_color = vec4(picture.rgb * tint * (1.0 - amount * corner), picture.a);
}
