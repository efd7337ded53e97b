// The value for a spatial shader's FOG: the fog's colour, and one opacity for all three channels.
vec4 fog_for_spatial(vec3 eye, vec3 point) {
    FogSettings settings = fog_preset();
    FogRay ray = fog_ray_to(eye, point);
    return vec4(fog_airlight(settings, ray.direction), 1.0 - fog_transmittance(settings, ray).g);
}
