#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "trees/colour.glsl"

uniform sampler2D foliage_map;
uniform float sharpening; // Many samples can resolve finer mipmaps.

in vec3 normal;
in vec3 rest;
flat in vec2 own;

vec4 texel;

Hit hit_of_pixel() {
    texel = texture(foliage_map, rest.xy, sharpening);
    if (texel.a < 0.4 || own.y > changeover()) {
        discard;
    }
    return hit_ahead(1.0 / gl_FragCoord.w);
}

Surface surface_at(Hit hit) {
    return Surface(tinted(texel.rgb, own.x), normalize(normal), rest.z, ABOVE_GROUND);
}
