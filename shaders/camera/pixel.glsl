// Where this pixel is, and where it looks.
// Switches: TILED
#include "camera/eye.glsl"

uniform mat3 ray_from_pixel; // for this sample
uniform vec2 tile_corner; // pixels from the whole picture's top left

vec2 pixel_place() {
    return gl_FragCoord.xy + (TILED ? tile_corner : vec2(0.0));
}

vec2 place_of(ivec2 pixel) {
    return vec2(pixel) + 0.5 + (TILED ? tile_corner : vec2(0.0));
}

// It ends one metre in front of the eye.
vec3 ray_at(vec2 place) {
    mat3 rays = ray_from_pixel;
    rays[0].y = 0.0; // The horizon is level.
    return rays * vec3(place, 1.0);
}

vec3 direction_at(vec2 place) {
    return normalize(ray_at(place));
}

vec4 at_pixel(sampler2D layer) {
    return texelFetch(layer, ivec2(gl_FragCoord.xy), 0);
}

// From 0 to 1, and as different as possible from the pixels nearby.
float pixel_dither() {
    uvec2 place = uvec2(pixel_place());
    return float(int((place.x * 0xC13FA9A9u + place.y * 0x91E10DA5u) >> 8)) / 16777216.0;
}
