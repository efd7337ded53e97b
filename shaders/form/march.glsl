// Fog with form, summed along a ray in steps. Within each, the height above the fog's level is taken to change evenly, and
// the closed form does the rest. So no layer is too thin to count, and with no form the sum is the smooth fog's.
// Switches: PATTERN MIST VOLUMES LIT
#include "air/ray.glsl"
#include "form/field.glsl"
#include "form/volumes.glsl"
#include "light/rooms.glsl"

// llvmpipe silently ends every loop of a shader once they have made 65,535 turns in all, and a GPU would hang instead.
// A march paces itself to take this many, and at twice as many it takes the rest of its ray in one step.
const float LOOP_BUDGET = 28000.0;

// How finely to step.
struct StepRules {
    float growth;             // a step's length, as a share of the distance so far
    float min_steps;          // the fewest that may cross the fog; `growth` gives way to this and to the next
    float max_steps;
    float mist_refinement;    // how many times shorter a step in ground mist may be
    float per_volume_segment; // steps across each stretch of a volume
    float empty_space_skip;   // above the fog, a step's share of the distance that would reach it
    float empty_depth;        // the optical depth across one feature below which air counts as empty
    float wisps;              // the share of the wisps' unevenness that counts
    float room_growth;        // like `growth`, among rooms; 0 leaves them out
    bool exact;               // whether steps also adapt to how thick the fog is
};

struct RayMarch {
    // These are fixed when the march begins.
    FogLayer layer;
    StepRules rules;
    vec3 origin;             // m from the eye
    vec3 direction;
    float span;              // m
    float first;             // m along the ray to where fog with form begins
    float last;              // m along the ray to where it ends
    float step_bias;         // m that count as marched before the start, so that the first steps are not tiny
    float growth;            // rules.growth, fitted to this ray
    float fog_top;           // m above the base
    float ground_correction; // m for each metre, by which the ray is bent toward the true ground
    float jitter;
    bool hidden;             // whether even the least fog would hide its end
    VolumeSet volumes;
    vec2 among_rooms;        // m along the ray, from and to

    // These change with each step.
    float range;      // m so far
    float next;       // m to the end of the next step
    Field field;      // at `range`
    float thinning;   // the layer's density there, as a share of its density at the base
    float added;      // 1/m that volumes add there
    float depth;      // optical, so far
    float turns_left; // of LOOP_BUDGET
    bool done;
};

struct Step {
    float depth;
    float middle;     // m along the ray to where half of its light comes from
    float of_volumes; // the share of its depth that volumes gave
    float skylit;     // the share of the sky that roofs leave there
};

// So that a step is never lost to rounding.
float beyond(float range) {
    return range * 1.0000003;
}

bool minds_rooms(StepRules rules) {
    return (INDOORS || (ROOMS && LIT)) && rules.room_growth > 0.0;
}

// Steps grow from where the ray comes among the rooms, since the nearest show most.
float limited_by_rooms(RayMarch march, float next) {
    vec2 span = march.among_rooms;
    if (!minds_rooms(march.rules) || span.x >= span.y || march.range >= span.y) {
        return next;
    }
    float ahead = march.rules.room_growth * (march.range - span.x + 5.0 * rooms.cell) * (march.range == span.x ? march.jitter + 1e-3 : 1.0);
    return min(next, march.range < span.x ? span.x : min(beyond(march.range) + ahead, span.y));
}

// `jitter` is from 0 to 1, and moves all the steps.
RayMarch begin_march(FogLayer layer, Ray ray, float start, StepRules rules, float step_bias, float jitter) {
    RayMarch march;
    march.layer = layer;
    march.rules = rules;
    march.origin = ray.origin;
    march.direction = ray.path.direction;
    march.direction.y -= ray.path.span < FOG_FAR || march.direction.y > 0.0 ? 0.0 : 1e-9; // as in fog_ray_to_sky
    march.span = ray.path.span;
    march.range = min(start, march.span);
    march.step_bias = step_bias;
    march.jitter = jitter;
    march.fog_top = log(max(layer.density * form.feature / rules.empty_depth, 12.0)) / max(layer.falloff, 1e-9);
    march.volumes = VOLUMES && march.span > 0.0 ? volumes_near(march.origin, march.direction, march.span) : VolumeSet(0u, 0u, 0.0);

    float above = ray.path.eye_height - layer.base_height;
    float climb = march.direction.y > 0.0 ? max(march.direction.y, 1e-9) : min(march.direction.y, -1e-9);
    float to_top = (form.lift.y + march.fog_top - above) / climb;
    march.last = min(min(march.span, form.reach), climb > 0.0 ? to_top : FOG_FAR);
    march.first = max(march.range, climb > 0.0 ? 0.0 : to_top);
    march.first = march.first < march.last ? march.first : march.span;
    // The steps are shared out over what may be seen: as far as a little way into the deepest trough.
    float to_bottom = climb < 0.0 || above < form.lift.x ? max((form.lift.x - above) * min(1.0 / climb, 0.0), 0.0) : FOG_FAR;
    float seen = min(march.last, to_bottom + 6.0 / max(layer.density, 1e-12) + (PATTERN && form.wisps > 0.0 ? form.feature : 0.0));
    float growing = log(max((seen + step_bias) / (march.first + step_bias), 1.0));
    march.growth = max(clamp(rules.growth, growing / rules.max_steps, growing / rules.min_steps), 0.02 * rules.growth);
    march.hidden = false;
    if (rules.exact && march.volumes.all == 0u) { // Fine steps are wasted on a ray that the least fog would hide.
        FogLayer least = layer;
        least.base_height += form.lift.x;
        march.hidden = fog_layer_depth(least, ray.path, start) * (1.0 - 0.9 * form.wisps) > 10.0;
        march.growth = march.growth * (march.hidden ? 8.0 : 1.0);
    }

    // The land's triangles miss the true ground by up to a pixel, which may be more than the mist is deep.
    march.ground_correction = 0.0;
    if (MIST && ray.ends_on_land) {
        float missed = ray.path.end_height - ground_under(march.origin + march.direction * march.span);
        float most = 0.02 * march.span + 0.2 * ground.cell;
        march.ground_correction = abs(missed) < most ? missed / max(march.span, 1e-3) : 0.0;
    }
    march.among_rooms = minds_rooms(rules) ? rooms_along(march.origin, march.direction) : vec2(0.0);
    march.next = limited_by_rooms(march, march.volumes.all != 0u ? march.range : march.first);
    march.field = Field(above + climb * march.range - (MIST ? form.lift.y : 0.0), 1.0, 0.0);
    march.thinning = thinning_at(layer, march.field.above);
    march.added = 0.0;
    march.depth = 0.0;
    march.turns_left = LOOP_BUDGET;
    march.done = false;
    return march;
}

// From 0 to 1: how far between those heights a share of the fog has been passed.
float way_to_share(FogLayer layer, vec2 above, vec2 thinning, float share) {
    vec2 rise = layer.falloff * above;
    vec2 column = layer.constant_below_base ? thinning - min(rise, 0.0) : thinning;
    float wanted = mix(column.x, column.y, share);
    float there = layer.constant_below_base && wanted > 1.0 ? 1.0 - wanted : -log(max(wanted, 1e-30));
    return abs(rise.y - rise.x) > 0.02 ? clamp((there - rise.x) / (rise.y - rise.x), 0.0, 1.0) : share;
}

const float HIDDEN_DEPTH = 7.0;   // optical; past it, steps can be long
const float DEPTH_PER_STEP = 0.005; // optical, that an exact step may cross while nothing hides it
const float PATTERN_DETAIL = 0.012, PATTERN_SWELL = 0.1; // features: the pattern's finest shapes, and its middling ones

// An exact step is shorter where fog is thick nearby, and longer where it is so thin that what it misses cannot matter.
float step_fitted_to_fog(RayMarch march, float paced) {
    float nearby = march.layer.density * thinning_at(march.layer, march.field.above - 0.1 * form.billows) + 1e-20;
    float mean_free_path = 1.0 / (nearby + abs(march.added));
    float harmless = max(min(PATTERN_DETAIL * form.feature, 0.002 * mean_free_path), min(PATTERN_SWELL * form.feature, 0.0005 * mean_free_path));
    float shortest = march.hidden ? paced : max(0.2 * paced, 0.5 * PATTERN_DETAIL * form.feature);
    return min(max(paced, harmless), max(DEPTH_PER_STEP * (1.0 + march.depth * march.depth) / nearby, shortest));
}

float next_range(RayMarch march, Crossing crossing) {
    StepRules rules = march.rules;
    float range = march.range;
    bool hidden = march.depth > HIDDEN_DEPTH;
    float paced = (range + march.step_bias) * march.growth * ((rules.exact || VOLUMES) && hidden ? 8.0 : 1.0);
    float ahead = rules.exact && PATTERN ? step_fitted_to_fog(march, paced) : paced;
    if (MIST) { // It is as uneven as the ground, but for what its own depth smooths over.
        float smooth_for = max(ground.cell, 4.0 / max(march.layer.falloff, 1e-9)) / form.follow;
        ahead = min(ahead, 50.0 * rules.growth * smooth_for);
    }
    ahead += rules.empty_space_skip * max(march.field.above - march.fog_top, 0.0) / (form.slope + max(-march.direction.y, 0.0));
    ahead = max(ahead, paced / rules.mist_refinement) * (range == march.first ? march.jitter + 1e-3 : 1.0);
    // Steps lengthen as the budget is spent, so that it never runs out.
    float stretch = VOLUMES ? max(0.7 * LOOP_BUDGET / max(march.turns_left, 1.0), 1.0) : 1.0;
    float next = range < march.first ? march.first : range < march.last ? beyond(range) + ahead * stretch : march.span;
    if (VOLUMES) {
        float within = min(crossing.segment / rules.per_volume_segment, PATTERN ? (range + march.step_bias) * rules.growth : 1e30);
        within = max(within, crossing.segment / rules.max_steps) * (hidden && !rules.exact ? 4.0 : 1.0);
        within *= stretch * (crossing.on_face ? march.jitter + 1e-3 : 1.0);
        next = min(next, min(crossing.face, beyond(range) + within));
    }
    return min(limited_by_rooms(march, next), march.span);
}

// Whether the next step ends outside every volume. Such a step is much quicker without the code for them.
bool is_between_volumes(RayMarch march) {
    return march.volumes.entered == 0u && (march.volumes.all == 0u || march.next < march.volumes.entry);
}

Step advance(inout RayMarch march, int pattern_lod, bool between_volumes) {
    float length_of_step = march.next - march.range;
    Field field = field_at(march.layer, march.origin + march.direction * march.next - vec3(0.0, march.ground_correction * march.next, 0.0), pattern_lod);
    Crossing crossing = Crossing(0.0, 0.0, 1e30, 1e30, false, 0.0);
    if (VOLUMES && between_volumes) {
        crossing.face = march.volumes.all == 0u ? 1e30 : march.volumes.entry;
    } else if (VOLUMES) {
        crossing = crossing_at(march.volumes, march.origin, march.direction, march.next, field.swell);
    }
    vec2 above = vec2(march.field.above, field.above), added = vec2(march.added, crossing.behind);
    vec2 thinning = vec2(march.thinning, thinning_at(march.layer, field.above));
    vec2 weights = march.layer.density * thinning + abs(added) + 1e-30;
    float unevenness = mix(march.field.unevenness, field.unevenness, weights.y / (weights.x + weights.y));
    unevenness = mix(1.0, unevenness, march.rules.wisps);
    float mean_added = 0.5 * (added.x + added.y);
    bool among_rooms = minds_rooms(march.rules) && march.range >= march.among_rooms.x && march.range < march.among_rooms.y;
    Room room = among_rooms ? room_at(march.origin + march.direction * (march.range + 0.5 * length_of_step), vec3(0.0)) : Room(1.0, 0.0);
    float density = max(march.layer.density * mean_thinning(march.layer, above, thinning) * outdoor_share(room) + mean_added, 0.0);

    Step step;
    step.skylit = room.sky;
    step.depth = density * unevenness * length_of_step;
    step.of_volumes = VOLUMES ? max(mean_added, 0.0) / max(density, 1e-30) : 0.0;
    float share = 1.0 / (2.0 + 1.44 * step.depth);
    step.middle = march.range + length_of_step * mix(way_to_share(march.layer, above, thinning, share), share, step.of_volumes);

    march.range = march.next;
    march.field = field;
    march.thinning = thinning.y;
    march.added = crossing.ahead;
    march.depth += step.depth;
    march.turns_left -= crossing.looked_at + 2.0;
    march.done = !(march.range < march.span);
    march.next = march.turns_left > -LOOP_BUDGET ? next_range(march, crossing) : march.span;
    return step;
}
