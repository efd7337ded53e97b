// The land's height between its grid points: a smooth surface with crags on it, as in terrain/heightfield.py.
// Switches: ENDLESS

struct Crags {
    float height;  // m, for a texel of 1 at full rockiness
    ivec2 texels;  // across one cell, east and south
};

uniform Crags crags;
uniform sampler2D heights;        // below -1e20 where there is no land
uniform sampler2D rockiness_map;
uniform sampler2D crags_map;

const float LEAST_ROCKINESS = 8.0 / 255.0, FINER = 16.0; // as in terrain/crags.py

float height_of_point(ivec2 point) {
    ivec2 last = textureSize(heights, 0) - 1;
    float height = texelFetch(heights, ENDLESS ? point & last : clamp(point, ivec2(0), last), 0).r;
    return !ENDLESS && any(greaterThan(point, last)) ? -1e30 : height;
}

// A driver's own filter may have only 8 bits of place, which near the eye would show as steps.
float bilinear(sampler2D map, ivec2 first, vec2 within) {
    ivec2 size = textureSize(map, 0), low = (first + ivec2(within)) % size, high = (low + 1) % size;
    vec2 upper = vec2(texelFetch(map, low, 0).r, texelFetch(map, ivec2(high.x, low.y), 0).r);
    vec2 lower = vec2(texelFetch(map, ivec2(low.x, high.y), 0).r, texelFetch(map, high, 0).r);
    vec2 across = mix(upper, lower, fract(within.y));
    return mix(across.x, across.y, fract(within.x));
}

vec4 catmull_rom(float t) {
    return 0.5 * (vec4(0, 2, 0, 0) + t * (vec4(-1, 0, 1, 0) + t * (vec4(2, -5, 4, -1) + t * vec4(-1, 3, -3, 1))));
}

// The sixteen heights round the cell whose north-west corner is `point`.
mat4 heights_around(ivec2 point) {
    mat4 around;
    for (int at = 0; at < 16; at++) {
        around[at >> 2][at & 3] = height_of_point(point + ivec2(at & 3, at >> 2) - 1);
    }
    return around;
}

// `within` runs from 0 to 1 over that cell.
float surface_height(ivec2 point, mat4 around, vec2 within) {
    // Cells are cut along alternate diagonals. Mirror the odd ones, so that all run the same way.
    bool odd = ((point.x + point.y) & 1) == 1;
    vec4 corners = odd ? vec4(around[1].zy, around[2].zy) : vec4(around[1].yz, around[2].yz);
    float u = odd ? 1.0 - within.x : within.x, v = within.y;
    float plane = dot(corners, vec4(1.0 - max(u, v), max(u - v, 0.0), max(v - u, 0.0), min(u, v)));

    float rockiness = bilinear(rockiness_map, point, within);
    float curved = dot(catmull_rom(within.x), around * catmull_rom(within.y));
    curved = abs(curved) < 1e9 ? curved : plane; // Some of the points round it are not land.
    ivec2 texel = point * crags.texels;
    vec2 place = within * vec2(crags.texels);
    float rough = bilinear(crags_map, texel, place) + bilinear(crags_map, texel * int(FINER), place * FINER) / FINER;
    return rockiness > 0.0 ? mix(plane, curved, min(rockiness / LEAST_ROCKINESS, 1.0)) + crags.height * rockiness * rough : plane;
}
