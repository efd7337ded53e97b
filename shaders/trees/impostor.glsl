// Switches: ROWS
#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "trees/colour.glsl"

uniform sampler2D portrait_map; // the four shapes, grass and a fern, side by side
uniform sampler2D relief_map;   // their normals' x and y, and shares of the sky

in vec2 place;
flat in vec3 own;
flat in vec2 side;

const float PORTRAITS = 6.0;

vec4 texel;
vec2 uv, pixel_size;
float random;

vec4 portrait(sampler2D map) {
    return textureLod(map, uv, log2(max(pixel_size.y * float(textureSize(map, 0).y), 1e-3)) - (own.z > 1.5 ? 1.5 : 0.3));
}

Hit hit_of_pixel() {
    pixel_size = fwidth(place);
    random = own.x;
    vec2 within = vec2(clamp(place.x, 0.01, 0.99), place.y);
    if (ROWS) {
        uint bits = (uint(place.x) + uint(own.x * 16777216.0)) * 0x9E3779B1u;
        random = float(((bits ^ bits >> 15) * 0x85EBCA77u) >> 8) / 16777216.0;
        within.x = 0.5 + (fract(place.x) - 0.5 + 0.08 * (fract(53.0 * random) - 0.5)) * (0.62 + 0.3 * own.z);
        within.y = 0.3 + 0.7 * place.y / (1.0 - 0.55 * fract(13.0 * random)); // Only crowns show.
    }
    float column = own.z < 1.5 ? 2.0 * own.z + step(0.5, random) : own.z + 2.0;
    uv = vec2((column + within.x) / PORTRAITS, clamp(within.y, ROWS ? 0.42 : 0.01, 1.0));
    texel = portrait(portrait_map);
    // The foot of a row stands for the trees behind it too.
    bool solid = texel.a > (own.z > 1.5 ? 0.5 : 0.3) || (ROWS && place.y < 0.15);
    // Mipmaps would blunt a far tree's top.
    solid = solid && !(ROWS && abs(within.x - 0.5) > (0.62 + own.z) * (1.0 - within.y));
    if (!solid || within.y > 1.0 || own.y < changeover()) {
        discard;
    }
    return hit_ahead(1.0 / gl_FragCoord.w);
}

Surface surface_at(Hit hit) {
    vec3 relief = portrait(relief_map).xyz;
    vec2 lean = 2.0 * relief.xy - 1.0;
    float toward = sqrt(max(1.0 - dot(lean, lean), 0.05));
    vec3 normal = vec3(lean.x * side.x - toward * side.y, lean.y, lean.x * side.y + toward * side.x);
    return Surface(own.z > 1.5 ? texel.rgb * (0.85 + 0.3 * random) : tinted(texel.rgb, random), normalize(normal), relief.z, ABOVE_GROUND);
}
