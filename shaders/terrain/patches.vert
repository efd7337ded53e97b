// Each instance is a large triangle, cut evenly into small ones whose heights come from a texture.
// Switches: ENDLESS
#include "terrain/corner.glsl"
#include "terrain/geomorph.glsl"

struct Grid {
    ivec2 eye_cell;    // the grid point at the north-west of the eye
    vec3 origin;       // that one's offset, at height 0
    vec2 cell;         // m
    int patch_side;    // small triangles along each side of a large one
    float sink_from;   // m from the eye, between which endless land sinks into a plain,
    float sink_to;
    float plain;       // and that plain's height above the eye
};

uniform Grid grid;

// The two ends of the large one's long side, and its right angle, in cells from eye_cell.
in vec2 start;
in vec2 end;
in vec2 apex;
// A small triangle's corners, as steps from that right angle toward each end. The last is this vertex.
in ivec2 first;
in ivec2 second;
in ivec2 corner;

vec3 offset_of(ivec2 steps) {
    vec2 place = apex + (float(steps.x) * (start - apex) + float(steps.y) * (end - apex)) * (1.0 / float(grid.patch_side));
    ivec2 point = grid.eye_cell + ivec2(floor(place));
    float height = PART == PART_CLOSE ? geomorphed_height(point, place, grid.cell) : height_of_point(point);
    vec3 offset = vec3(place.x * grid.cell.x, height, place.y * grid.cell.y) + grid.origin;
    if (ENDLESS) {
        float sunk = clamp((length(offset.xz) - grid.sink_from) / (grid.sink_to - grid.sink_from), 0.0, 1.0);
        offset.y += sunk * (grid.plain - offset.y);
    }
    return offset;
}

void main() {
    vec3 a = offset_of(first), b = offset_of(second), c = offset_of(corner);
    bool missing = c.y < -1e20;
    a.y = max(a.y, -1e7);
    b.y = max(b.y, -1e7);
    place_corner(a, b, missing ? vec3(c.x, 0.0, c.z) : c);
    if (missing) { // So far behind the near plane that clipping leaves nothing of any triangle that touches it.
        gl_Position = vec4(0.0, 0.0, -1e15, 1.0);
    }
}
