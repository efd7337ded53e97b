// Switches: FROM_ABOVE INTO_SHADOW
#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "trees/canopy_reach.glsl"
#include "trees/color.glsl"

uniform sampler2D impostor_albedo_map; // side by side: the four shapes, grass, a fern, and the shapes from above
uniform sampler2D impostor_normal_map; // their normals across and up the picture, and shares of the sky

in vec2 place;
flat in vec4 plant;
flat in float lod_blend;
flat in vec2 side;
flat in vec2 ground_lean;

const float IMPOSTORS = 10.0;

vec4 texel;
vec2 uv;
float level;

Hit hit_of_pixel() {
    bool tuft = plant.y > 1.5;
    float column = tuft ? plant.y + 2.0 : 2.0 * plant.y + step(0.5, plant.x) + (FROM_ABOVE ? 6.0 : 0.0);
    uv = vec2((column + clamp(place.x, 0.01, 0.99)) / IMPOSTORS, clamp(place.y, 0.01, 1.0) * (FROM_ABOVE ? 0.5 : 1.0));
    vec2 pixel = fwidth(place) * vec2(textureSize(impostor_albedo_map, 0)) / vec2(IMPOSTORS, FROM_ABOVE ? 2.0 : 1.0);
    level = log2(max(min(pixel.x, pixel.y), 1e-3)) - (tuft ? 1.5 : 0.3);
    texel = textureLod(impostor_albedo_map, uv, level);
    float dither = lod_dither();
    if (texel.a < 0.3 || lod_blend < dither || (!INTO_SHADOW && !tuft && plant.w > canopy_start(dither))) {
        discard;
    }
    return hit_ahead(1.0 / gl_FragCoord.w);
}

vec3 tuft_albedo() {
    // From afar only the tips of grass show, so they take on the ground's colour, or it would end in a pale line.
    float afar = smoothstep(7.0, 26.0, plant.w), dryness = abs(plant.z);
    dryness *= 1.0 - 0.7 * afar * (1.0 - dryness * dryness);
    bool is_fern = plant.y > 2.5;
    float light = is_fern ? 0.4 + 0.25 * plant.x + 0.3 * place.y : 0.78 + 0.45 * plant.x + (0.85 - 0.55 * afar) * place.y;
    // Its foot is in its own shade, as the ground round it is, and the more so on the dark floor of a wood.
    light *= plant.z < 0.0 ? min(0.2 + 1.3 * place.y, 0.8) : min(0.7 + 1.1 * place.y, 1.0);
    return texel.rgb * light * mix(vec3(0.75, 0.9, 0.75), vec3(1.9, 1.25, 1.8), is_fern ? 0.1 + 1.2 * pow(fract(7.0 * plant.x), 5.0) : dryness);
}

Surface surface_at(Hit hit) {
    vec3 relief = textureLod(impostor_normal_map, uv, level).xyz;
    vec2 lean = 2.0 * relief.xy - 1.0;
    vec3 own = vec3(lean, sqrt(max(1.0 - dot(lean, lean), 0.05)));
    own = FROM_ABOVE ? own.xzy : own;
    vec3 normal = vec3(own.x * side.x - own.z * side.y, own.y, own.x * side.y + own.z * side.x);
    // Light passes through blades, so a tuft is lit as the ground is, from whichever side it is seen.
    normal = plant.y > 1.5 ? vec3(ground_lean.x, 1.0 - 0.6 * dot(ground_lean, ground_lean), ground_lean.y) : normal;
    // Toward the canopy's distance, a tree darkens downward as the crowns there do.
    float among_others = FROM_ABOVE || INTO_SHADOW ? 1.0 : mix(1.0, min(crown_open_sky(place.y) + 0.25, 1.1), clamp(plant.w / 150.0 - 0.4, 0.0, 1.0));
    return Surface(plant.y > 1.5 ? tuft_albedo() : tinted(texel.rgb, plant.x), normalize(normal), relief.z * among_others, ABOVE_GROUND);
}
