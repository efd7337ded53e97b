// The colour of lit fog along a ray. The start distance and the cap only change how much of it is seen.
vec3 fog_lit_color(FogviewerSettings settings, FogSettings layers, FogRay ray) {
    FogLight light = fog_light_over(settings, layers, ray.eye_height, 0.0, 0.0);
    SoftSky sky = fog_sky_of(settings, light, ray.eye_height, 1.0);
    Surroundings around;
    around.sky = fog_soft_sky(sky, ray.direction);
    around.skyward = fog_skyward(sky, ray.direction);
    around.beam = settings.sunlit;
    around.diffuse = 1.0 - fog_shadow_depth(settings, light) * (1.0 - settings.sunlit);
    vec3 depth = fog_layer_depth(layers.fog, ray, 0.0) + layers.haze_tint * fog_layer_depth(layers.haze, ray, 0.0);
    depth = max(depth, vec3(0.002));
    Scattered found = fog_scattered(light, ray, ray.direction.y, depth, around);
    return settings.tint * found.light / (1.0 - exp(-depth));
}

FogviewerAir fog_air_along(FogviewerSettings settings, FogRay ray) {
    FogSettings layers = fog_layers(settings);
    vec3 color = $picked;
    if (settings.lit > 0.0) {
        color = mix(color, fog_lit_color(settings, layers, ray), settings.lit);
    }
    FogviewerAir air;
    air.transmittance = fog_transmittance(layers, ray);
    air.scattered = settings.exposure * color * (1.0 - air.transmittance);
    return air;
}

// From the eye to a place, both in world space.
FogviewerAir $to_place(FogviewerSettings settings, vec3 eye, vec3 place) {
    float scale = settings.metres_per_unit;
    return fog_air_along(settings, fog_ray_to(scale * fog_upright(settings, eye), scale * fog_upright(settings, place)));
}

FogviewerAir fogviewer_air_to_sky(FogviewerSettings settings, vec3 eye, vec3 direction) {
    vec3 start = settings.metres_per_unit * fog_upright(settings, eye);
    return fog_air_along(settings, fog_ray_to_sky(start, normalize(fog_upright(settings, direction))));
}
