// Where snow lies, and how it looks there.
#include "terrain/detail.glsl"

const vec3 SNOW = vec3(0.66, 0.67, 0.70);

// The shape of the ground at one point.
struct Relief {
    vec3 slope;    // the land's normal
    vec3 broken;   // and that of its crags
    float steep;   // the slope's squared sine
    float steeper; // how much more that of the crags is
    float hollow;  // round 0, and higher in gullies
    float rubble;  // round 0
    float near;    // 1 where the finest detail shows in full
};

// It is bare under 0. The higher above its line, the steeper the faces that snow clings to.
// As `ledges` goes from 0 to 1, it keeps more to those of the crags.
float snow_depth(Hit hit, Grain grain, Relief ground, float ledges) {
    float above_line = true_altitude_of(hit.offset) - altitudes.snow_line + 0.8 * ground.hollow + 0.2 * grain.patches + 0.25 * grain.streaks * ground.steep + 0.07 * grain.crowns;
    float steepest = min(2.0 * above_line + 0.3, 0.53 + 2.3 * ground.hollow - 0.45 * grain.patches);
    float on_blocks = (0.1 + 0.17 * ground.near) * grain.blocks.y - 0.08 * grain.blocks.w;
    float ragged = mix(0.1 * grain.blades, 0.05 * grain.grit.x - 0.07 * grain.sastrugi.w, ground.near) - 0.28 * ground.rubble;
    return steepest - ground.steep - (0.5 + 0.5 * ledges + 0.8 * grain.patches) * ground.steeper + on_blocks + ragged;
}

void cover_with_snow(inout vec3 albedo, inout vec3 normal, Hit hit, Grain grain, Relief ground, bool close) {
    float near = ground.near, underfoot = min(300.0 / hit.range, 50.0) * near;
    float ledges = close ? 0.65 * clamp(1.25 - 2.5 * hit.range / detail.close, 0.0, 1.0) + 0.35 * near : 0.0;
    float depth = snow_depth(hit, grain, ground, ledges);
    // Its edge sharpens only as the detail that decides it grows wider than a pixel, or it would shimmer.
    float covered = ramp(depth, close ? 4.5 + 1.4 * closeness(hit) + (2.6 + 20.0 * near) * near + underfoot : 4.5);

    // The wind packs it into drifts, and in shelter it lies smooth. Drifts are laid on from above, and would be drawn out
    // down the sides of crags, so from near by sastrugi take over.
    float scoured = close ? 1.0 - 0.8 * closeness(hit) * ramp(grain.mottle + 0.6 * grain.crowns + 0.5 * grain.patches, 4.0) : 1.0;
    vec3 drifts = scoured * (1.0 - near) * grain.swells;
    vec3 carved = near * (1.0 - 0.6 * ground.steep) * (grain.sastrugi.xyz - ground.slope * dot(ground.slope, grain.sastrugi.xyz)) + 0.3 * grain.grit.xyz;

    // Its edge is rounded, and the ground beside it is wet and shaded. Where it is thin, the blocks under it show.
    float edge = close ? closeness(hit) * max(1.0 - (9.0 + 0.25 * underfoot) * abs(depth), 0.0) : 0.0, rounded = 0.5 * edge * edge;
    vec3 blocks = 0.55 * near * clamp(1.0 - 3.0 * depth, 0.0, 1.0) * grain.blocks.xyz;

    // Lee sides and hollows are bluer under any sun.
    float lee = 0.2 + dot(drifts, vec3(0.55, 0.0, -0.3)) + mix(-0.3 * grain.mottle, grain.sastrugi.w, near) + 0.25 * grain.grit.w - blocks.y + rounded;
    albedo = mix(albedo * (1.0 - 0.6 * edge), SNOW * (1.0 - clamp(lee, 0.0, 1.0) * vec3(0.52, 0.44, 0.32)), covered);
    vec3 lying = mix(ground.slope, ground.broken, 0.2 + 0.15 * ledges) + rounded * vec3(ground.slope.x, 0.0, ground.slope.z);
    normal = mix(normal, lying + 0.15 * drifts + carved + blocks, covered);
}
