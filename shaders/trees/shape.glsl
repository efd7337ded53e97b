#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "trees/color.glsl"

uniform sampler2D foliage_map;
uniform float sharpening; // Many samples can resolve finer mipmaps.

in vec3 normal;
in vec2 uv;
in float open_sky;
flat in float seed;
flat in float lod_blend;

vec4 texel;

Hit hit_of_pixel() {
    texel = texture(foliage_map, uv, sharpening);
    if (texel.a < 0.4 || lod_blend > lod_dither()) {
        discard;
    }
    return hit_ahead(1.0 / gl_FragCoord.w);
}

Surface surface_at(Hit hit) {
    return Surface(tinted(texel.rgb, seed), normalize(normal), open_sky, ABOVE_GROUND);
}
