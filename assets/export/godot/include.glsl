// The eye for a place, from a spatial shader's INV_VIEW_MATRIX and PROJECTION_MATRIX, with any kind of camera.
vec3 fogviewer_eye(mat4 camera, mat4 projection, vec3 place) {
    return projection[3].w > 0.5 ? fogviewer_orthographic_eye(camera[3].xyz, -normalize(camera[2].xyz), place) : camera[3].xyz;
}

// The value for a spatial shader's FOG: the fog's colour, and one opacity for all three channels.
vec4 fog_for_spatial(vec3 eye, vec3 place) {
    FogviewerAir air = fogviewer_air(fogviewer_settings(), eye, place);
    return vec4(air.scattered / max(1.0 - air.transmittance, vec3(1e-6)), 1.0 - air.transmittance.g);
}

// The same for a shader with blend_add, which must only be dimmed.
vec4 fogviewer_for_additive(vec3 eye, vec3 place) {
    return vec4(0.0, 0.0, 0.0, fog_for_spatial(eye, place).a);
}

// The Compatibility renderer keeps the screen, a sky's COLOR and ALBEDO in sRGB, by way of these two curves.
vec3 fogviewer_from_srgb(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, vec3(lessThan(color, vec3(0.04045))));
}

vec3 fogviewer_to_srgb(vec3 color) {
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, vec3(lessThan(color, vec3(0.0031308))));
}
