in vec2 uv;
out float out_cloud_noise;

vec2 random_in(ivec2 cell, int cells) {
    uvec2 key = uvec2((cell + cells) % cells) + uint(cells) * 131u;
    uint bits = (key.x * 1597334677u ^ key.y * 3812015801u) * 2654435761u;
    bits = (bits ^ bits >> 15) * 2246822519u;
    return vec2(bits >> 16, bits & 65535u) / 65535.0;
}

// Round heaps around scattered points, melted together.
float heaps(int cells) {
    vec2 place = uv * float(cells);
    float sum = 0.0;
    for (int i = 0; i < 25; ++i) {
        ivec2 cell = ivec2(place) + ivec2(i % 5, i / 5) - 2;
        vec2 offset = vec2(cell) + random_in(cell, cells) - place;
        sum += random_in(cell.yx, cells).x * exp(-2.5 * dot(offset, offset));
    }
    return sum / 0.628 - 1.0; // about a mean of 0
}

void main() {
    float sum = 0.0;
    for (int octave = 0; octave < 5; ++octave)
        sum += heaps(5 << octave) * pow(0.55, float(octave));
    out_cloud_noise = 0.5 + 0.2 * sum;
}
