// Shades from cool to warm, as technical drawings do (Gooch et al. 1998).
uniform vec3 cool = vec3(0.02, 0.06, 0.4); //@ color Away from the light
uniform vec3 warm = vec3(0.9, 0.6, 0.1);   //@ color Towards it

in vec3 normal;
out vec4 color;

void main() {
    float facing = dot(normalize(normal), normalize(vec3(1.0, 0.3, 0.0)));
    color = vec4(mix(cool, warm, smoothstep(-0.4, 1.0, facing)), 1.0);
}
