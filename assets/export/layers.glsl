// From your axes to ones with Y up.
vec3 fog_upright(FogviewerSettings settings, vec3 offset) {
    vec3 side = abs(settings.up.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
    side = normalize(side - settings.up * dot(side, settings.up));
    return vec3(dot(offset, side), dot(offset, settings.up), dot(offset, cross(side, settings.up)));
}

FogSettings fog_layers(FogviewerSettings settings) {
    FogSettings layers;
    layers.fog.density = settings.density;
    layers.fog.falloff = settings.falloff;
    layers.fog.base_height = settings.base_height;
    layers.fog.constant_below_base = settings.constant_below_base > 0.5;
    layers.haze.density = settings.haze_density;
    layers.haze.falloff = settings.haze_falloff;
    layers.haze.base_height = settings.haze_base_height;
    layers.haze.constant_below_base = settings.haze_constant_below_base > 0.5;
    layers.haze_tint = settings.haze_tint;
    layers.surface_model = settings.surface_model > 0.5;
    layers.start_distance = settings.start_distance;
    layers.max_opacity = settings.max_opacity;
    layers.color = settings.color;
    layers.glow_color = settings.glow_color;
    layers.glow_exponent = settings.glow_exponent;
    layers.sun_direction = normalize(fog_upright(settings, settings.sun_direction));
    return layers;
}

// Fog that never thins would let no light in, so it is lit as if it ended 1,500 m up.
float fog_depth_above(FogLayer layer, float height, float ground) {
    float if_thin = 8.0 * max(layer.falloff - layer.density, 0.0) / max(layer.falloff * layer.falloff, 1e-18);
    return fog_depth_upward(layer, height, max(layer.base_height, ground) + 1500.0 + 3e7 * min(layer.falloff, 1e-3) + if_thin);
}

// The light in the whole layer, for an eye at some height. The fog is lifted by the share `follow` of the ground's.
FogLight fog_light_over(FogviewerSettings settings, FogSettings layers, float height, float under_eye, float follow) {
    FogLight light;
    float rise = clamp(layers.sun_direction.y, 0.0, 1.0);
    light.sun = settings.sun_light * clamp(1.0 + 15.0 * layers.sun_direction.y, 0.0, 1.0);
    light.sky = settings.sky_light;
    light.direction = layers.sun_direction;
    light.sun_height = sqrt(rise * rise + 0.001225 * (1.0 - rise * rise));
    light.anisotropy = settings.anisotropy * (0.5 + 0.5 * settings.sun_sharpness);
    light.scale = 1.0 - settings.anisotropy * settings.anisotropy;
    light.forwardness = settings.anisotropy / (1.0 + settings.anisotropy);
    float ground = settings.ground_height;
    float floor_of_fog = (1.0 - follow) * ground;
    float lowest = min(ground, height - 0.1);
    vec3 at_eye = fog_depth_above(layers.fog, height - follow * under_eye, floor_of_fog) + layers.haze_tint * fog_depth_above(layers.haze, height, ground);
    vec3 at_ground = fog_depth_above(layers.fog, lowest - follow * ground, floor_of_fog) + layers.haze_tint * fog_depth_above(layers.haze, lowest, ground);
    vec3 shrunk = light.scale * 1e4 / max(light.scale * abs(at_eye), vec3(1e4)); // so that floats can hold it
    light.at_start = shrunk * at_eye;
    light.at_ground = clamp(shrunk * at_ground, vec3(0.0), vec3(1e7));
    light.sun_at_start = fog_sun_left(light, max(light.at_start, vec3(0.0)));
    light.sun_at_ground = fog_sun_left(light, light.at_ground);
    light.diffuse = fog_diffuse(light, light.sky);
    light.of_sun = fog_diffuse(light, vec3(0.0));
    return light;
}

// `handedness` is -1 if the light's direction is in axes that mirror yours.
SoftSky fog_sky_of(FogviewerSettings settings, FogLight light, float height, float handedness) {
    vec2 bearing = light.direction.xz / max(length(light.direction.xz), 1e-9);
    SoftSky sky;
    sky.everywhere = settings.sky_light * settings.sky_everywhere;
    sky.low = settings.sky_light * settings.sky_low;
    sky.sunward = settings.sky_light * settings.sky_sunward;
    sky.sun_bearing = bearing * cos(settings.sky_turn) + vec2(-bearing.y, bearing.x) * handedness * sin(settings.sky_turn);
    sky.dip = max(height - settings.ground_height, 1.0) / 50000.0;
    return sky;
}

// The share of the sun's diffuse light that a shadow takes.
float fog_shadow_depth(FogviewerSettings settings, FogLight light) {
    return 0.9 * settings.sun_sharpness * exp(-0.5 * max(light.at_start.g, 0.0));
}
