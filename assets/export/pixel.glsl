// For a pass over the screen. If it is the sky, `end` is a direction. `sky` is your own sky's colour there, with no fog.
FogviewerAir fogviewer_air_of_pixel(FogviewerSettings settings, vec3 eye, vec3 end, bool is_sky, vec3 sky, vec2 pixel) {
    if (is_sky) {
        return fogviewer_air_to_sky(settings, eye, end);
    }
    return $to_place;
}
