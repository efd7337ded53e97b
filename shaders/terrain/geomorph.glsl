// A corner between grid points starts on the side that it halves, and rises to its own height as the eye comes nearer.
// terrain/refining.py does the same. This depends on the corner's place alone, so patches still meet.
#include "terrain/surface.glsl"

struct Geomorph {
    vec2 origin;          // m east and south, from the eye to place 0
    float nearest;        // m; no land is nearer
    float split_distance; // m at which rock is split, for each metre of a triangle's long side
};

uniform Geomorph geomorph;

const int STEPS = 4096; // across a cell; every corner lies on one

// In cells, from a corner to either end of the side that it halves. Its place's lowest bit tells which split made it.
vec2 half_side(ivec2 point, vec2 within) {
    ivec2 at = (point & 1) * STEPS + ivec2(within * float(STEPS));
    int bit = (at.x | at.y) & -(at.x | at.y);
    bool north_east = ((at.x ^ at.y) & (2 * bit)) != 0; // Diagonals alternate at every size.
    return vec2(at & bit) * vec2(1.0, north_east ? -1.0 : 1.0) / float(STEPS);
}

// `place` is in cells, and lies in the one whose north-west corner is `point`.
float geomorphed_height(ivec2 point, vec2 place, vec2 cell) {
    vec2 within = fract(place);
    if (within == vec2(0.0)) {
        return height_of_point(point);
    }
    mat4 around = heights_around(point);
    vec2 to_end = half_side(point, within);
    float away = max(length(place * cell + geomorph.origin), geomorph.nearest);
    float risen = max(geomorph.split_distance * 2.0 * length(to_end) * max(cell.x, cell.y) / away - 1.0, 0.0);
    float height = surface_height(point, around, within);
    if (risen >= 1.0) {
        return height;
    }
    float on_side = 0.5 * (surface_height(point, around, within - to_end) + surface_height(point, around, within + to_end));
    return mix(on_side, height, risen);
}
