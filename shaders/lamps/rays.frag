// The ray of each texel of the glow buffer, which all the lamps then share.
#include "form/shading.glsl"
#include "lamps/eye_leg.glsl"
#include "passes/air_cell.glsl"

layout(location = 0) out vec4 ray_out; // its end, in m from the eye, and a jitter from 0 to 1
#if FORM
layout(location = 1) out vec4 shallow_out; // an EyeLeg
layout(location = 2) out vec4 deep_out;
#endif

const float STEP_GROWTH = 1.7; // The depth is taken to grow evenly within a step, so none may be very long.

// Where a step has not passed a depth, the end of the fog so far stands in.
vec4 reached(vec4 ranges, vec4 depths, vec2 step_ranges, vec2 step_depths) {
    vec4 shares = min((depths - step_depths.x) / max(step_depths.y - step_depths.x, 1e-20), 1.0);
    bool counts = step_depths.y > 1.03 * step_depths.x;
    return mix(ranges, mix(vec4(step_ranges.x), vec4(step_ranges.y), shares), vec4(greaterThan(shares, vec4(0.0))) * max(vec4(counts), vec4(lessThan(shares, vec4(1.0)))));
}

void main() {
    Cell cell = this_cell();
    float range = cell.signed_range == 0.0 ? exp2(LOG2_SKY_RANGE) : abs(cell.signed_range);
    Ray ray = ray_of_pixel(cell.pixel, cell.signed_range);
    ray_out = vec4(ray.path.direction * range, cell.jitter);
#if FORM
    FogSettings settings = lamps_fog();
    RayMarch march = begin_march(settings.fog, ray, settings.start_distance, rules_to_eye(), form.step_bias, cell.jitter);
    vec4 shallow = vec4(0.0), deep = vec4(0.0);
    while (!march.done && march.range < range && march.depth < DEEP_DEPTHS.z) {
        vec2 before = vec2(march.range, march.depth);
        march.next = min(march.next, STEP_GROWTH * march.range + 0.02 * form.feature + 2.0);
        advance(march, FULL_PATTERN, false);
        shallow = reached(shallow, SHALLOW_DEPTHS, vec2(before.x, march.range), vec2(before.y, march.depth));
        deep = reached(deep, DEEP_DEPTHS, vec2(before.x, march.range), vec2(before.y, march.depth));
    }
    shallow_out = shallow;
    deep_out = vec4(deep.xyz, march.depth);
#endif
}
