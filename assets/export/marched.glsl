// A value for settings.jitter, from a pixel's place. It turns the bands that steps leave into a fine grain.
float fogviewer_jitter(vec2 pixel) {
    return fract(dot(floor(pixel), vec2(0.75487767, 0.56984029)));
}

// What has begun to fade takes a second march, to the sky. It is a loop, so that a compiler makes one copy of the march.
FogviewerAir fogviewer_marched(FogviewerSettings settings, vec3 eye, vec3 end, bool is_sky, vec3 sky) {
    float faded = is_sky ? 0.0 : fogviewer_faded(settings, eye, end);
    int legs = faded > 0.0 ? 2 : 1;
    FogviewerAir air;
    air.transmittance = vec3(1.0);
    air.scattered = vec3(0.0);
    for (int leg = 0; leg < legs; leg++) {
        FogviewerMarch march = fogviewer_march(settings, eye, end - float(leg) * eye, is_sky ? 1.0 : float(leg));
        if (leg == 0) {
            air.transmittance = (1.0 - faded) * march.transmittance;
            air.scattered = (1.0 - faded) * march.scattered;
        } else {
            air.scattered += faded * (sky * march.transmittance + march.scattered);
        }
    }
    return air;
}

FogviewerAir fogviewer_air_to_sky(FogviewerSettings settings, vec3 eye, vec3 direction) {
    return fogviewer_marched(settings, eye, direction, true, vec3(0.0));
}

// As fogviewer_air, for a place that fades into your own sky. `sky` is its colour behind the place, with no fog.
FogviewerAir fogviewer_air_before(FogviewerSettings settings, vec3 eye, vec3 place, vec3 sky) {
    return fogviewer_marched(settings, eye, place, false, sky);
}

// For a pass over the screen. If it is the sky, `end` is a direction.
FogviewerAir fogviewer_air_of_pixel(FogviewerSettings settings, vec3 eye, vec3 end, bool is_sky, vec3 sky, vec2 pixel) {
    FogviewerSettings jittered = settings;
    jittered.jitter = fogviewer_jitter(pixel);
    return fogviewer_marched(jittered, eye, end, is_sky, sky);
}
