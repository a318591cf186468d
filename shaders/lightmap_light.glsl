uniform ivec2 still_lamps; // the first, and the end

void lightmap_light(inout Arrival light, Surface surface) {
    bool still = light.sun >= 0 || (light.lamp >= still_lamps.x && light.lamp < still_lamps.y);
    if (surface.baked && still) light.diffuse = 0.0;
}
