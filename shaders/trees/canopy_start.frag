// For each cell of a few pixels, how far its rays go before any can meet a tree; 0 if none can. See render/canopy.py.
// Switches: LARGE_CROWNS
#include "trees/canopy_reach.glsl"
#include "trees/march.glsl"

layout(location = 0) out float start;

// Whether a point is within so many metres of the widest that a crown's boughs reach, or of what is under them.
bool is_near_crown(Tree tree, vec3 point, float margin) {
    vec3 place = point - tree.foot, shape = crown_shape(tree.is_broadleaf);
    float up = max(place.y - margin, 0.0) / max(tree.height, 1e-3);
    float radius = tree.height * sqrt(max(shape.x, 0.0) * (up - shape.y) * (up - shape.y) + shape.z);
    return up < 1.0 && length(place.xz) < 1.5 * radius + margin;
}

// Most crowns are far below the tallest that they could be. Where they are large, it pays to go on until one is near.
float range_near_crowns(vec3 direction, float range, float until) {
    vec3 aside = normalize(vec3(direction.z, 0.0, 1e-6 - direction.x));
    for (int taken = 0; taken < 400 && range < until; taken++) {
        float spread = 0.5 * canopy.cell_angle * range, step = max(2.0, spread);
        vec3 middle = direction * range;
        vec4 site = site_at(middle);
        float over = middle.y - site.x;
        bool is_near = over < spread;
        for (float side = -1.0; side < 2.0; side++) { // Each side of the cell may pass over a different tree.
            vec3 point = middle + aside * (0.8 * spread * side);
            is_near = is_near || is_near_crown(tree_near(point, site, true), point, spread + 0.5 * step);
        }
        if (is_near) {
            return range - 3.0 * step;
        }
        range += max(step, safe_step(over - TALLEST - spread, direction));
    }
    return range;
}

void main() {
    vec3 direction = direction_at((floor(gl_FragCoord.xy) + canopy.first_cell + 0.5) * CANOPY_CELL);
    float highest = ground.plain + ground.relief + TALLEST - eye.y, from = canopy_start(0.0) - TALLEST, range = min(20.0, from);
    vec2 before = vec2(range, 0.0); // the last step's range, and its height over the treetops
    float until = canopy_end(direction);
    start = 0.0;
    for (int taken = 0; taken < 300 && range < until; taken++) {
        float spread = canopy.cell_angle * range, height = direction.y * range;
        vec4 site = site_at(direction * range);
        float over = height - site.x;
        float over_tops = over - TALLEST - spread;
        if (over_tops < 0.0 && range >= from) { // On a steep slope, the last step can have gone well in.
            start = max(0.98 * mix(before.x, range, before.y / (before.y - over_tops)) - 20.0, from);
            start = LARGE_CROWNS ? max(range_near_crowns(direction, start, until), start) : start;
            break;
        }
        if (over < -spread - 8.0 || (direction.y > canopy.cell_angle && height > highest + spread)) {
            break;
        }
        before = vec2(range, max(over_tops, 0.0));
        float step = max(max(15.0, 0.015 * range), safe_step(over_tops, direction));
        range = range < from ? min(range + step, from) : range + step;
    }
}
