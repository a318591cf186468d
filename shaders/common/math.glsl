const float pi = 3.14159265;
const float largest_half = 65000.0; // what a 16-bit float can hold

#define saturate(x) clamp(x, 0.0, 1.0)

float square(float x) {
    return x * x;
}

float largest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// Zero for a zero vector, where normalize() gives NaN.
vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-37));
}

float luminance(vec3 linear) {
    return dot(linear, vec3(0.2126, 0.7152, 0.0722));
}

// The power 1 / 2.4 is a polynomial in the fourth root, which is within 0.03 of an 8-bit level and quicker in software.
vec3 encode_srgb(vec3 linear) {
    vec3 c = saturate(linear);
    vec3 s = sqrt(sqrt(c));
    vec3 curve = (((0.07756352 * s - 0.32484971) * s + 1.11207234) * s + 0.2004953) * s - 0.06522692;
    return mix(min(curve, 1.0), 12.92 * c, lessThan(c, vec3(0.0031308)));
}

// Columns tangent, bitangent and n, for a unit n. Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
mat3 basis_around(vec3 n) {
    float side = n.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (side + n.z);
    float b = n.x * n.y * a;
    return mat3(1.0 + side * n.x * n.x * a, side * b, -side * n.x, b, side + n.y * n.y * a, -n.y, n);
}

// Each of the numbers 0 to 15 once in every 4x4 block of pixels, with neighbours far apart (Bayer's matrix).
int bayer_index(ivec2 pixel) {
    int mixed = pixel.x ^ pixel.y;
    return (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
}

// Where a direction is in an equirectangular image, with (0, 0) at the top left.
vec2 panorama_uv(vec3 d) {
    return vec2(atan(d.z, d.x == 0.0 ? 1e-20 : d.x) / (2.0 * pi) + 0.5, atan(length(d.xz), d.y) / pi);
}
