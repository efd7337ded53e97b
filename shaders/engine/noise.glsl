// In the place of form/noise.glsl.

vec2 sheet_texel(vec2 place) {
    return fogviewer_sheet(place);
}

vec4 solid_texel(vec2 place) {
    return vec4(fogviewer_solid(place), fogviewer_solid(place + vec2(0.0, 1.0 / 32.0)));
}
