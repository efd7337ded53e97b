// For each cell of a few pixels, how far its rays go before any can meet a tree; 0 if none can. See render/canopy.py.
#include "trees/canopy_reach.glsl"
#include "trees/march.glsl"

layout(location = 0) out float start;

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
