// As fogviewer_air, for a place that fades into your own sky. `sky` is its colour behind the place, with no fog.
FogviewerAir fogviewer_air_before(FogviewerSettings settings, vec3 eye, vec3 place, vec3 sky) {
    FogviewerAir air = fogviewer_unfaded_air(settings, eye, place);
    float faded = fogviewer_faded(settings, eye, place);
    if (faded > 0.0) {
        air.transmittance *= 1.0 - faded;
        air.scattered += faded * (fogviewer_through(fogviewer_air_to_sky(settings, eye, place - eye), sky) - air.scattered);
    }
    return air;
}
