// Where the land's textures lie, measured from the eye.
// Switches: MIPMAPPED
#include "camera/eye.glsl"

struct Map {
    vec2 eye; // texture coordinates under the eye
    vec2 per_metre;
    float log2_cell;
};

uniform Map map;
uniform sampler2D land_map; // normal x, normal z, share of the sky, share of the sun

vec2 map_place(vec3 offset) {
    return map.eye + offset.xz * map.per_metre;
}

vec4 land_texel(vec3 offset, float range) {
    return textureLod(land_map, map_place(offset), MIPMAPPED ? log2_pixel_width(range) - map.log2_cell : 0.0);
}
