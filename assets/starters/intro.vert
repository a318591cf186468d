uniform float angle;
uniform float aspect;

layout(location = 0) in vec2 position;
layout(location = 1) in vec3 color;
out vec3 blended_color;

void main() {
    vec2 turned = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * position;
    gl_Position = vec4(turned.x / aspect, turned.y, 0.0, 1.0);
    blended_color = color;
}
