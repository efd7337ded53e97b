// Snow from near by: swells that the wind has undercut, so that they end in sharp steps. They fill space, so no slope can draw them out.
// A place is in the units of the tile of soil, and the pattern repeats every 1,280 of them.

const mat3 TRIPLED_AND_TURNED = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0);

// Much like a sine of so many turns, and the cosine too.
vec3 wave(vec3 turns, out vec3 slope) {
    vec3 from_middle = 2.0 * fract(turns) - 1.0;
    slope = 1.0 - 2.0 * abs(from_middle);
    return 4.0 * from_middle * (1.0 - abs(from_middle));
}

// How they turn the normal, and how deep a hollow they make. `pixel` is in the units of the place.
// Each size is a gyroid, from 12 m down to 5 cm. It is bent by the last one, and smoothed away where that gives shelter.
// The largest come and go with `patches`, which are round 0, or a wide snowfield would be a cloth.
vec4 sastrugi_at(vec3 place, vec2 patches, float pixel) {
    const mat3 WINDWARD = mat3(0.15, 0.1, -0.1, -0.2, 0.35, 0.05, 0.15, 0.1, 0.3);
    vec4 snow = vec4(0.0);
    mat3 axes = 3.0 * WINDWARD;
    float exposed = clamp(5.0 * patches.x, -0.5, 0.7);
    vec3 slopes, later_slopes;
    place = WINDWARD * place + 0.35 * wave(place.zxy * (vec3(47.0, 59.0, 37.0) / 1280.0), slopes);
    pixel = max(pixel / 3.0, 3e-4);
    do { // As in joints.glsl, a loop spares a software renderer the sizes that do not show.
        vec3 waves = wave(place, slopes), later = wave(place.yzx + 0.25, later_slopes);
        float height = dot(waves, later), windswept = dot(waves, waves.yzx), past_crest = height - 0.3;
        vec3 rise = (slopes * later + (waves * later_slopes).zxy) * axes;
        float undercut = clamp(past_crest / (0.03 + 9.0 * pixel) + 0.5, 0.0, 1.0) * max(1.0 - 2.5 * past_crest, 0.0) * clamp(0.5 + windswept, 0.0, 1.0);
        snow += exposed * clamp(2.0 - 10.0 * pixel, 0.0, 1.0) * vec4(rise * (0.33 - 1.8 * undercut), undercut - 0.12 * height);
        exposed = clamp(0.55 * abs(exposed) + 0.3 + 1.5 * patches.y + exposed * (0.55 * windswept + 0.3 * height), 0.1, 1.0);
        patches.y *= 0.5;
        place = TRIPLED_AND_TURNED * fract(place) + 0.1 * waves.zxy + 0.06 * later;
        axes = TRIPLED_AND_TURNED * axes / 3.0;
        pixel *= 3.0;
    } while (pixel < 0.2);
    return snow;
}
