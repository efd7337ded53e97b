// The two textures of render/pattern.py.

uniform sampler2D noise_2d; // the swell, and an eighth of the patches
uniform sampler2D noise_3d; // Its slices follow one another down a flat texture, and each texel also holds the slice above.

vec2 sheet_texel(vec2 place) {
    return textureLod(noise_2d, place, 0.0).rg;
}

vec4 solid_texel(vec2 place) {
    return textureLod(noise_3d, place, 0.0);
}
