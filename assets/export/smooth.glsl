// What the air does along one ray. A colour at its end arrives as color * transmittance + scattered.
// Something that is added to the picture, such as a flame, takes only the transmittance.
struct FogviewerAir {
    vec3 transmittance;
    vec3 scattered;
};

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

// The light in the whole layer, for an eye at some height.
FogLight fog_light_for(FogviewerSettings settings, FogSettings layers, float height) {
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
    float lowest = min(ground, height - 0.1);
    vec3 at_eye = fog_depth_above(layers.fog, height, ground) + layers.haze_tint * fog_depth_above(layers.haze, height, ground);
    vec3 at_ground = fog_depth_above(layers.fog, lowest, ground) + layers.haze_tint * fog_depth_above(layers.haze, lowest, ground);
    vec3 shrunk = light.scale * 1e4 / max(light.scale * abs(at_eye), vec3(1e4)); // so that floats can hold it
    light.at_start = shrunk * at_eye;
    light.at_ground = clamp(shrunk * at_ground, vec3(0.0), vec3(1e7));
    light.sun_at_start = fog_sun_left(light, max(light.at_start, vec3(0.0)));
    light.sun_at_ground = fog_sun_left(light, light.at_ground);
    light.diffuse = fog_diffuse(light, light.sky);
    light.of_sun = fog_diffuse(light, vec3(0.0));
    return light;
}

// The colour of lit fog along a ray. The start distance and the cap only change how much of it is seen.
vec3 fog_lit_color(FogviewerSettings settings, FogSettings layers, FogRay ray) {
    FogLight light = fog_light_for(settings, layers, ray.eye_height);
    vec2 bearing = light.direction.xz / max(length(light.direction.xz), 1e-9);
    SoftSky sky;
    sky.everywhere = settings.sky_light * settings.sky_everywhere;
    sky.low = settings.sky_light * settings.sky_low;
    sky.sunward = settings.sky_light * settings.sky_sunward;
    sky.sun_bearing = bearing * cos(settings.sky_turn) + vec2(-bearing.y, bearing.x) * sin(settings.sky_turn);
    sky.dip = max(ray.eye_height - settings.ground_height, 1.0) / 50000.0;
    Surroundings around;
    around.sky = fog_soft_sky(sky, ray.direction);
    around.skyward = fog_skyward(sky, ray.direction);
    around.beam = settings.sunlit;
    around.diffuse = 1.0 - 0.9 * settings.sun_sharpness * exp(-0.5 * max(light.at_start.g, 0.0)) * (1.0 - settings.sunlit);
    vec3 depth = fog_layer_depth(layers.fog, ray, 0.0) + layers.haze_tint * fog_layer_depth(layers.haze, ray, 0.0);
    depth = max(depth, vec3(0.002));
    Scattered found = fog_scattered(light, ray, ray.direction.y, depth, around);
    return settings.tint * found.light / (1.0 - exp(-depth));
}

FogviewerAir fog_air_along(FogviewerSettings settings, FogRay ray) {
    FogSettings layers = fog_layers(settings);
    vec3 color = fog_airlight(layers, ray.direction);
    if (settings.lit > 0.0) {
        color = mix(color, fog_lit_color(settings, layers, ray), settings.lit);
    }
    FogviewerAir air;
    air.transmittance = fog_transmittance(layers, ray);
    air.scattered = color * (1.0 - air.transmittance);
    return air;
}

// From the eye to a place, both in world space.
FogviewerAir fogviewer_air(FogviewerSettings settings, vec3 eye, vec3 place) {
    float scale = settings.metres_per_unit;
    return fog_air_along(settings, fog_ray_to(scale * fog_upright(settings, eye), scale * fog_upright(settings, place)));
}

FogviewerAir fogviewer_air_to_sky(FogviewerSettings settings, vec3 eye, vec3 direction) {
    vec3 start = settings.metres_per_unit * fog_upright(settings, eye);
    return fog_air_along(settings, fog_ray_to_sky(start, normalize(fog_upright(settings, direction))));
}

vec3 fogviewer_through(FogviewerAir air, vec3 color) {
    return color * air.transmittance + air.scattered;
}

// An orthographic camera has another eye for each place. `forward` is the unit vector that it looks along.
vec3 fogviewer_orthographic_eye(vec3 camera, vec3 forward, vec3 place) {
    return place - forward * dot(place - camera, forward);
}
