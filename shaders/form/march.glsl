// Fog with form, summed along a ray in steps. Within each, the height above the fog's level is taken to change evenly, and
// the closed form does the rest. So no layer is too thin to count, and with no form the sum is the smooth fog's.
// Switches: BILLOWS WISPS CLOSE MIST VOLUMES
#include "air/ray.glsl"
#include "form/field.glsl"
#include "form/volumes.glsl"

// llvmpipe silently ends every loop of a shader once they have made 65,535 turns in all. A march stays within this many.
const float LOOP_BUDGET = 28000.0;

// How finely to step.
struct Stride {
    float growth; // A step is this share of the distance so far,
    float fewest; // unless it would then take fewer steps than this to cross the fog,
    float most;   // or more than this.
    float finer;  // Steps in mist on the ground can be so many times as short,
    float per_piece; // and so many cross each stretch of a volume.
    float leap;   // Above the fog, a step is this share of what would reach it,
    float faint;  // where "above" is too thin for a feature to have this optical depth.
    float wisps;  // the share of their unevenness that counts
    bool exact;
};

struct Walk {
    FogLayer layer;
    Stride stride;
    vec3 origin; // m from the eye
    vec3 direction;
    float span;
    float first;   // m along the ray to where fog with form begins,
    float last;    // and to where it ends
    float lead;    // m that count as walked before the start, so that the first steps are not tiny
    float growth;
    float clear;   // m above the base
    float dip;     // m for each metre, by which the ray is bent toward the true ground
    float jitter;
    bool hidden;   // Its end cannot show.
    Ahead volumes;

    float range; // m so far
    float next;
    Field field; // at that range, like the next two
    float thinning;
    float added;
    float depth; // optical, so far
    float turns_left; // of LOOP_BUDGET
    bool done;
};

struct Step {
    float depth;
    float middle;     // m along the ray to where half of its light comes from
    float of_volumes; // the share of its depth that volumes gave
};

float thinning_at(FogLayer layer, float above) {
    return exp(min(-layer.falloff * above, layer.constant_below_base ? 0.0 : 40.0));
}

// `jitter` is from 0 to 1, and moves all the steps.
Walk walk_along(FogLayer layer, Ray ray, float start, Stride stride, float lead, float jitter) {
    Walk walk;
    walk.layer = layer;
    walk.stride = stride;
    walk.origin = ray.origin;
    walk.direction = ray.path.direction;
    walk.direction.y -= ray.path.span < FOG_FAR || walk.direction.y > 0.0 ? 0.0 : 1e-9; // as in fog_ray_to_sky
    walk.span = ray.path.span;
    walk.range = min(start, walk.span);
    walk.lead = lead;
    walk.jitter = jitter;
    walk.clear = log(max(layer.density * form.feature / stride.faint, 12.0)) / max(layer.falloff, 1e-9);
    walk.volumes = VOLUMES && walk.span > 0.0 ? volumes_near(walk.origin, walk.direction, walk.span) : Ahead(0u, 0u, 0.0);

    float above = ray.path.eye_height - layer.base_height;
    float climb = walk.direction.y > 0.0 ? max(walk.direction.y, 1e-9) : min(walk.direction.y, -1e-9);
    float to_top = (form.lift.y + walk.clear - above) / climb;
    walk.last = min(min(walk.span, form.reach), climb > 0.0 ? to_top : FOG_FAR);
    walk.first = max(walk.range, climb > 0.0 ? 0.0 : to_top);
    walk.first = walk.first < walk.last ? walk.first : walk.span;
    // The steps are shared out over what may be seen: as far as a little way into the deepest trough.
    float to_bottom = climb < 0.0 || above < form.lift.x ? max((form.lift.x - above) * min(1.0 / climb, 0.0), 0.0) : FOG_FAR;
    float seen = min(walk.last, to_bottom + 6.0 / max(layer.density, 1e-12) + (WISPS ? form.feature : 0.0));
    float growing = log(max((seen + lead) / (walk.first + lead), 1.0));
    walk.growth = max(clamp(stride.growth, growing / stride.most, growing / stride.fewest), 0.02 * stride.growth);
    walk.hidden = false;
    if (stride.exact && walk.volumes.all == 0u) { // Fine steps are wasted on a ray that the least fog would hide.
        FogLayer least = layer;
        least.base_height += form.lift.x;
        walk.hidden = fog_layer_depth(least, ray.path, start) * (1.0 - 0.9 * form.wisps) > 10.0;
        walk.growth = walk.growth * (walk.hidden ? 8.0 : 1.0);
    }

    // The land's triangles miss the true ground by up to a pixel, which may be more than the mist is deep.
    walk.dip = 0.0;
    if (MIST && ray.ends_on_land) {
        float missed = ray.path.end_height - ground_under(walk.origin + walk.direction * walk.span);
        float most = 0.02 * walk.span + 0.2 * ground.cell;
        walk.dip = abs(missed) < most ? missed / max(walk.span, 1e-3) : 0.0;
    }
    walk.next = walk.volumes.all != 0u ? walk.range : walk.first;
    walk.field = Field(above + climb * walk.range - (MIST ? form.lift.y : 0.0), 1.0, 0.0);
    walk.thinning = thinning_at(layer, walk.field.above);
    walk.added = 0.0;
    walk.depth = 0.0;
    walk.turns_left = LOOP_BUDGET;
    walk.done = false;
    return walk;
}

// The mean of thinning_at between two heights, and how far between them a share of it has been passed.
float mean_thinning(FogLayer layer, vec2 above, vec2 thinning) {
    vec2 rise = layer.falloff * above;
    vec2 sunk = layer.constant_below_base ? min(rise, 0.0) : vec2(0.0);
    float mean = (thinning.x - thinning.y + (sunk.y - sunk.x)) / (rise.y - rise.x);
    return abs(rise.y - rise.x) > 0.02 && min(thinning.x, thinning.y) < 1e17 ? mean : 0.5 * (thinning.x + thinning.y);
}

float way_to_share(FogLayer layer, vec2 above, vec2 thinning, float share) {
    vec2 rise = layer.falloff * above;
    vec2 column = layer.constant_below_base ? thinning - min(rise, 0.0) : thinning;
    float wanted = mix(column.x, column.y, share);
    float there = layer.constant_below_base && wanted > 1.0 ? 1.0 - wanted : -log(max(wanted, 1e-30));
    return abs(rise.y - rise.x) > 0.02 ? clamp((there - rise.x) / (rise.y - rise.x), 0.0, 1.0) : share;
}

float next_range(Walk walk, Crossing crossing) {
    Stride stride = walk.stride;
    float range = walk.range, above = walk.field.above;
    float paced = (range + walk.lead) * walk.growth * ((stride.exact || VOLUMES) && walk.depth > 7.0 ? 8.0 : 1.0);
    float ahead = paced;
    if (stride.exact && (BILLOWS || WISPS)) { // Shorter where fog is thick nearby, while what lies behind still shows.
        float nearby = walk.layer.density * thinning_at(walk.layer, above - 0.1 * form.billows);
        float shortest = max(0.2 * paced, 0.006 * form.feature);
        ahead = min(ahead, max(0.005 * (1.0 + walk.depth * walk.depth) / (nearby + 1e-20), walk.hidden ? paced : shortest));
    }
    if (MIST) {
        float soft = max(ground.cell, 4.0 / max(walk.layer.falloff, 1e-9)) / form.follow;
        ahead = min(ahead, 50.0 * stride.growth * soft);
    }
    ahead += stride.leap * max(above - walk.clear, 0.0) / (form.slope + max(-walk.direction.y, 0.0));
    ahead = max(ahead, paced / stride.finer) * (range == walk.first ? walk.jitter + 1e-3 : 1.0);
    // Steps lengthen as the budget is spent, so that it never runs out.
    float stretch = VOLUMES ? max(0.7 * LOOP_BUDGET / max(walk.turns_left, 1.0), 1.0) : 1.0;
    ahead *= stretch;
    float next = range < walk.first ? walk.first : range < walk.last ? range + ahead : walk.span;
    if (VOLUMES) {
        float within = min(crossing.piece / stride.per_piece, BILLOWS || WISPS ? (range + walk.lead) * stride.growth : 1e30);
        within = max(within, crossing.piece / stride.most) * (walk.depth > 7.0 && !stride.exact ? 4.0 : 1.0);
        within *= stretch * (crossing.on_face ? walk.jitter + 1e-3 : 1.0);
        next = min(next, min(crossing.face, range * 1.0000003 + within));
    }
    return min(next, walk.span);
}

Step advance(inout Walk walk, int sight) {
    float length_of_step = walk.next - walk.range;
    Field field = field_at(walk.layer, walk.origin + walk.direction * walk.next - vec3(0.0, walk.dip * walk.next, 0.0), sight);
    Crossing crossing = Crossing(0.0, 0.0, 1e30, 1e30, false, 0.0);
    if (VOLUMES) {
        crossing = crossing_at(walk.volumes, walk.origin, walk.direction, walk.next, field.swell);
    }
    vec2 above = vec2(walk.field.above, field.above), added = vec2(walk.added, crossing.behind);
    vec2 thinning = vec2(walk.thinning, thinning_at(walk.layer, field.above));
    vec2 weights = walk.layer.density * thinning + abs(added) + 1e-30;
    float unevenness = mix(walk.field.unevenness, field.unevenness, weights.y / (weights.x + weights.y));
    unevenness = mix(1.0, unevenness, walk.stride.wisps);
    float mean_added = 0.5 * (added.x + added.y);
    float density = max(walk.layer.density * mean_thinning(walk.layer, above, thinning) + mean_added, 0.0);

    Step step;
    step.depth = density * unevenness * length_of_step;
    step.of_volumes = VOLUMES ? max(mean_added, 0.0) / max(density, 1e-30) : 0.0;
    float share = 1.0 / (2.0 + 1.44 * step.depth);
    step.middle = walk.range + length_of_step * mix(way_to_share(walk.layer, above, thinning, share), share, step.of_volumes);

    walk.range = walk.next;
    walk.field = field;
    walk.thinning = thinning.y;
    walk.added = crossing.ahead;
    walk.depth += step.depth;
    walk.turns_left -= crossing.looked_at + 2.0;
    walk.done = !(walk.range < walk.span);
    walk.next = next_range(walk, crossing);
    return step;
}
