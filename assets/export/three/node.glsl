// The transmittance and the scattered light, as two columns. For the sky, `end` is a direction.
mat3 fogviewer_node(vec3 eye, vec4 end, vec3 behind, vec2 pixel) {
    FogviewerAir air = fogviewer_air_of_pixel(fogviewer_settings(), eye, end.xyz, end.w == 0.0, behind, pixel);
    return mat3(air.transmittance, air.scattered, vec3(0.0));
}
