// Paints level stripes on every mesh, and can blow the meshes up.
uniform float stripes = 40.0;            //@ 1..200 How many fit along the scene's diagonal
uniform vec3 paint = vec3(0.8, 0.1, 0.05); //@ color Their colour
uniform float swell = 0.0;               //@ 0..0.01 How far vertices move out, as a share of the scene's size

// Either function may be left out.
void on_vertex(inout Vertex vertex) {
    vertex.position += vertex.normal * swell * scene_size;
}

void on_surface(inout Surface surface, Fragment fragment) {
    float height = scene_position(surface.position).y / scene_size;
    if (fract(height * stripes + 0.25) > 0.5) surface.albedo = paint;
}
