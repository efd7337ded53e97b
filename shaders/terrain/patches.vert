// Each instance is a large triangle, cut evenly into small ones whose heights come from a texture.
// Switches: ENDLESS
#include "terrain/corner.glsl"

struct Grid {
    vec3 origin;       // the offset of grid point (0, 0) at height 0
    vec2 cell;         // m
    int patch_side;    // small triangles along each side of a large one
    float sink_from;   // m from the eye, between which endless land sinks into a plain,
    float sink_to;
    float plain;       // and that plain's height above the eye
};

uniform Grid grid;
uniform sampler2D heights; // below -1e20 where there is no land

in uvec3 large; // two ends of the long side and the right angle, each a row and a column in 16 bits
// A small triangle's corners, as steps from that right angle toward each end. The last is this vertex.
in ivec2 first;
in ivec2 second;
in ivec2 corner;

ivec2 unpacked(uint point) {
    return ivec2(point & 0xFFFFu, point >> 16);
}

vec3 offset_of(ivec2 steps) {
    ivec2 apex = unpacked(large.z);
    ivec2 point = apex * grid.patch_side + steps.x * (unpacked(large.x) - apex) + steps.y * (unpacked(large.y) - apex);
    ivec2 last = textureSize(heights, 0) - 1;
    float height = texelFetch(heights, ENDLESS ? point & last : min(point, last), 0).r;
    vec3 offset = vec3(point.x * grid.cell.x, height, point.y * grid.cell.y) + grid.origin;
    if (ENDLESS) {
        float sunk = clamp((length(offset.xz) - grid.sink_from) / (grid.sink_to - grid.sink_from), 0.0, 1.0);
        offset.y += sunk * (grid.plain - offset.y);
    } else if (any(greaterThan(point, last))) {
        offset.y = -1e30;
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
