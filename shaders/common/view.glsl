// What every step knows of its frame and its view. "World" is the scene's axes with the origin at the camera's eye.
uniform mat4 view_from_world;
uniform mat4 clip_from_view;
uniform mat4 clip_from_world;
uniform mat4 view_from_clip;
uniform mat4 world_from_clip;
uniform vec4 eye;                 // a point, or for a parallel projection the direction towards it (w = 0)
uniform vec4 depth_plane;         // dot(depth_plane, vec4(p, 1)) is how far p lies in front of this view's eye
uniform vec4 camera_depth_plane;  // the same for the camera, whatever view is being drawn
uniform vec2 view_size;           // pixels
uniform vec2 target_size;         // pixels of what this step writes
uniform vec3 origin;              // the camera's eye in the scene's own coordinates is origin + origin_rest
uniform vec3 origin_rest;
uniform float time;               // seconds
uniform float scene_size;         // the diagonal of the scene's bounds
uniform float base_exposure;      // radiance is multiplied by this before it is stored
uniform float unlit_exposure;     // the same for the colour of an unlit material
uniform bool background_is_alpha; // the background is left out, and the alpha of `color` is coverage
uniform float still_mip_bias;     // log2 of the share of a pixel's width that this frame stands for
uniform float still_fraction;     // spread evenly from 0 to 1 over the frames of a still, and else 3/4
uniform vec3 environment;         // the mean radiance from all around, exposed
uniform vec3 panorama_scale;      // turns what the environment's cubemaps hold into exposed radiance

vec3 direction_to_eye(vec3 position) {
    return normalize(eye.xyz - position * eye.w);
}

// Where a world position is in the view, from 0 to 1.
vec2 uv_in_view(vec3 position) {
    vec4 clip = clip_from_world * vec4(position, 1.0);
    return clip.xy * (0.5 / max(clip.w, 1e-20)) + 0.5;
}

// A world position in the scene's own coordinates, which stay put as the camera moves.
vec3 scene_position(vec3 position) {
    return position + origin_rest + origin;
}
