// The land that is invented round a file's own. See terrain/surroundings.py.
// Switches: SURROUNDED

struct Fold {
    vec2 middle;    // the file's, as an offset
    vec2 half_size; // m from there to where it folds
    vec4 is_sea;    // the west, north, east and south sides
    float base;     // m
    float most_pull; // m
    vec2 per_metre; // texture coordinates of all the surroundings
};

uniform Fold fold;

struct Folded {
    vec3 offset; // of the place in the file
    vec2 lean;   // multiplies the slope there
    float kept;  // the share of the height over the base
    float drowned;
};

vec2 place_in_surroundings(vec3 offset) {
    return 0.5 + (offset.xz - fold.middle) * fold.per_metre;
}

Folded folded(vec3 offset) {
    vec2 place = (offset.xz - fold.middle) / fold.half_size, outside = place - clamp(place, -1.0, 1.0);
    float away = length(outside), kept = 1.0 - 0.4 * min(away, 1.0);
    vec2 bends = 0.3 * min(away, 1.0) * sin(2.3 * place.yx + 1.0) + 0.05 * min(5.0 * away, 1.0) * sin(7.0 * place.yx);
    vec2 turn = mod(place + 0.45 * outside.yx + bends + 1.0, 4.0) - 2.0;
    float drowned = min(4.0 * dot(fold.is_sea, max(vec4(-outside, outside), 0.0)), 1.0);
    drowned = mix(drowned, 1.0, smoothstep(0.7, 0.97, 2.0 * length(place_in_surroundings(offset) - 0.5)));
    offset.xz = fold.middle + (1.0 - abs(turn)) * fold.half_size;
    return Folded(offset, -sign(turn) * kept * (1.0 - drowned), kept, drowned);
}

// From 0 to 1: they melt into the air before their triangles run out.
float surroundings_fade(vec3 offset) {
    return smoothstep(0.45, 0.99, 2.0 * length(place_in_surroundings(offset) - 0.5));
}
