// Switches: ROWS
#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "trees/color.glsl"

uniform sampler2D impostor_albedo_map; // the four shapes, grass and a fern, side by side
uniform sampler2D impostor_normal_map;   // their normals' x and y, and shares of the sky

in vec2 place;
flat in float seed;
flat in float lod_blend;
flat in float kind;
flat in vec2 side;

const float IMPOSTORS = 6.0;

vec4 texel;
vec2 uv, pixel_size;
float random;

vec4 impostor(sampler2D map) {
    return textureLod(map, uv, log2(max(pixel_size.y * float(textureSize(map, 0).y), 1e-3)) - (kind > 1.5 ? 1.5 : 0.3));
}

Hit hit_of_pixel() {
    pixel_size = fwidth(place);
    random = seed;
    vec2 within = vec2(clamp(place.x, 0.01, 0.99), place.y);
    if (ROWS) {
        uint bits = (uint(place.x) + uint(seed * 16777216.0)) * 0x9E3779B1u;
        random = float(((bits ^ bits >> 15) * 0x85EBCA77u) >> 8) / 16777216.0;
        within.x = 0.5 + (fract(place.x) - 0.5 + 0.08 * (fract(53.0 * random) - 0.5)) * (0.62 + 0.3 * kind);
        within.y = 0.3 + 0.7 * place.y / (1.0 - 0.55 * fract(13.0 * random)); // Only crowns show.
    }
    float column = kind < 1.5 ? 2.0 * kind + step(0.5, random) : kind + 2.0;
    uv = vec2((column + within.x) / IMPOSTORS, clamp(within.y, ROWS ? 0.42 : 0.01, 1.0));
    texel = impostor(impostor_albedo_map);
    // The foot of a row stands for the trees behind it too.
    bool solid = texel.a > (kind > 1.5 ? 0.5 : 0.3) || (ROWS && place.y < 0.15);
    // Mipmaps would blunt a far tree's top.
    solid = solid && !(ROWS && abs(within.x - 0.5) > (0.62 + kind) * (1.0 - within.y));
    if (!solid || within.y > 1.0 || lod_blend < lod_dither()) {
        discard;
    }
    return hit_ahead(1.0 / gl_FragCoord.w);
}

Surface surface_at(Hit hit) {
    vec3 relief = impostor(impostor_normal_map).xyz;
    vec2 lean = 2.0 * relief.xy - 1.0;
    float toward = sqrt(max(1.0 - dot(lean, lean), 0.05));
    vec3 normal = vec3(lean.x * side.x - toward * side.y, lean.y, lean.x * side.y + toward * side.x);
    return Surface(kind > 1.5 ? texel.rgb * (0.85 + 0.3 * random) : tinted(texel.rgb, random), normalize(normal), relief.z, ABOVE_GROUND);
}
