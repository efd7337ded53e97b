$constants

$library
FogSettings fog_preset() {
    FogSettings settings;
$assignments
    return settings;
}

// A lit surface at a world point, seen through the fog.
vec3 apply_fog(vec3 color, vec3 eye, vec3 point) {
    return fog_blend(fog_preset(), fog_ray_to(eye, point), color);
}

// The sky in a direction, seen through the fog.
vec3 apply_fog_to_sky(vec3 color, vec3 eye, vec3 direction) {
    return fog_blend(fog_preset(), fog_ray_to_sky(eye, normalize(direction)), color);
}
