// Control points stay in world space: the tessellator's vertices are what gets projected.
layout(location = 0) in vec3 position;

void main() {
    gl_Position = vec4(position, 1.0);
}
