// A lit surface at a world place, seen through the fog.
vec3 apply_fog(vec3 color, vec3 eye, vec3 place) {
    return fogviewer_through(fogviewer_air($settings, eye, place), color);
}

// The sky in a direction, seen through the fog.
vec3 apply_fog_to_sky(vec3 color, vec3 eye, vec3 direction) {
    return fogviewer_through(fogviewer_air_to_sky($settings, eye, direction), color);
}
