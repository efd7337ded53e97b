// A model's colour and opacity at this pixel.
// Switches: COLOR_MAP OPACITY_MAP CUT_OUT
#include "camera/pixel.glsl"

uniform vec4 base_color;
uniform sampler2D color_map;
uniform vec2 color_mirrored;
uniform sampler2D opacity_map;
uniform vec2 opacity_mirrored;
uniform vec2 opacity_range;  // what that map's black and white stand for
uniform float cutoff;        // the opacity below which it is cut away in this sample
uniform bool blended;        // That then varies between samples, and a little between pixels.

in vec3 normal;
in vec2 color_uv;
in vec2 opacity_uv;
in vec4 tint;

// `mirrored` is 1 along an axis on which every other repeat is turned over, and else 0.
vec4 map_texel(sampler2D map, vec2 uv, vec2 mirrored) {
    return texture(map, mix(uv, 1.0 - abs(1.0 - mod(uv, 2.0)), mirrored));
}

// It discards what is cut out. Derivatives are undefined after that, so call it last.
vec3 albedo_here() {
    vec4 texel = COLOR_MAP ? map_texel(color_map, color_uv, color_mirrored) : vec4(1.0);
    if (OPACITY_MAP) {
        texel.a = mix(opacity_range.x, opacity_range.y, map_texel(opacity_map, opacity_uv, opacity_mirrored).r);
    }
    vec4 color = base_color * tint * texel;
    float least = blended ? fract(cutoff + sample_spacing * (pixel_dither() - 0.5)) : cutoff;
    if (CUT_OUT && color.a < max(least, 1e-3)) {
        discard;
    }
    return clamp(color.rgb, 0.0, 1.0);
}
