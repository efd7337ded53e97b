// From 0 to 1: how far a place has faded at the end distance.
float fogviewer_faded(FogviewerSettings settings, vec3 eye, vec3 place) {
    float end = settings.end_distance > 0.0 ? settings.end_distance : 1e18;
    return smoothstep($fade_from * end, end, settings.metres_per_unit * length(place - eye));
}

// The exported sky in a direction, with no fog, sun or clouds.
vec3 fogviewer_sky(FogviewerSettings settings, vec3 direction) {
    vec3 apart = normalize(direction) - normalize(settings.sun_direction);
    float up = max(dot(normalize(direction), settings.up), 0.0);
    float low = 1.0 / (1.0 + 3.0 * up + 22.0 * up * up);
    vec3 flush = settings.sky_flush * (0.25 + 0.75 * low) / (1.0 + 7.0 * dot(apart, apart));
    return settings.exposure * (settings.sky_zenith + (settings.sky_horizon - settings.sky_zenith) * low + flush);
}

$before
// From the eye to a place, both in world space.
FogviewerAir fogviewer_air(FogviewerSettings settings, vec3 eye, vec3 place) {
    return fogviewer_air_before(settings, eye, place, fogviewer_sky(settings, place - eye + 1e-9));
}
