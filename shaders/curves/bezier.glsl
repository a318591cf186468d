// The weights of a cubic Bézier curve's four control points at t.
vec4 bernstein(float t) {
    float s = 1.0 - t;
    return vec4(s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t);
}

// Their derivatives, which give the tangent.
vec4 bernstein_slope(float t) {
    float s = 1.0 - t;
    return 3.0 * vec4(-s * s, s * (s - 2.0 * t), t * (2.0 * s - t), t * t);
}

// The patch's control points go in rows of four.
vec3 along_row(int row, vec4 weights) {
    int first = 4 * row;
    return mat4x3(gl_in[first].gl_Position.xyz, gl_in[first + 1].gl_Position.xyz, gl_in[first + 2].gl_Position.xyz,
                  gl_in[first + 3].gl_Position.xyz) * weights;
}
