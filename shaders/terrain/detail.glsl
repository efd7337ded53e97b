// Reads the tiles of terrain/detail.py. Each value lies round 0, with a standard deviation of a sixth.
// Switches: SNOWY
#include "camera/hit.glsl"
#include "terrain/cover.glsl"
#include "terrain/joints.glsl"
#include "terrain/sastrugi.glsl"
#include "terrain/woods.glsl"

// Where the tiles lie, measured from the eye.
struct Detail {
    vec2 eye;
    vec2 per_metre;
    float bed_at_eye; // the row of the tile of faces
    vec3 bedding;     // how that changes with each metre, since the beds dip
    vec3 soil_eye;
    float log2_texel;
    float close;      // m within which finer layers show
};

uniform Detail detail;
uniform sampler2D top_map;
uniform sampler2D face_map;
uniform sampler2D soil_map;

const float SOIL_WIDTH = 4.0, LOG2_SOIL_TEXEL = -7.0, LOG2_CANOPY_TEXEL = 0.32; // m
const float FRAYING = 2.0 / 1024.0; // of a tile

// The tile of crags as it is seen from above, at its own size and at a sixteenth of that.
struct Plan {
    vec2 place;
    vec4 top;
    vec4 finer;
};

struct Grain {
    vec3 crags;    // how broken ground turns the normal
    vec3 swells;   // and how gentle ground does
    float patches; // broad ones
    float mottle;  // small ones, near by
    float crowns;  // a forest's, from afar
    float canopy;  // the same, but at their true size once the land's own grain would be blurred
    float tone;    // of rock
    float streaks; // down a slope
    vec4 gravel;   // lean east, lean south, stoniness, tone
    float blades;  // of grass
    vec4 blocks;   // of rock within reach: how they turn the normal, and their tone
    vec4 sastrugi; // the same of snow, and their depth
    vec4 grit;     // the same of either's crystals
};

vec4 tile(sampler2D map, vec2 place, float level) {
    return textureLod(map, place, level) - BYTE_ZERO;
}

// All that is drawn only from close by fades with this, so that no seam shows where it ends.
float closeness(Hit hit) {
    return clamp(2.0 - 2.0 * hit.range / detail.close, 0.0, 1.0);
}

// A finer layer is drawn more strongly where its mipmaps have averaged most of it away.
float strength_of_finer(Hit hit) {
    return closeness(hit) * max(4.0 * hit.range / detail.close - 1.0, 1.0);
}

// Each finer layer also displaces the one above it, whose edges would otherwise blur once its texels can be seen.
// They are read a little blurred, since the sharp edges of snow and rock that they decide would shimmer.
Plan plan_at(Hit hit, bool close) {
    vec2 place = detail.eye + hit.offset.xz * detail.per_metre;
    float level = log2_pixel_width(hit.range) - detail.log2_texel;
    vec4 finer = close ? strength_of_finer(hit) * tile(top_map, 16.0 * place, level + 4.4) : vec4(0.0);
    // Within reach that would be drawn out down the sides of crags, whose true shape then shows.
    float fraying = FRAYING * clamp(12.0 * hit.range / detail.close, 0.15, 1.0);
    return Plan(place, tile(top_map, close ? place + fraying * finer.xy : place, level), finer);
}

// Where many sastrugi show at once on level snow they would line up, so plain drifts stand in for most.
vec4 windblown_snow(vec3 soil, float log2_pixel, float upright) {
    vec4 drifts = tile(top_map, soil.xz / vec2(80.0, 40.0), max(log2_pixel + 2.9, 1.0));
    float pixel = exp2(log2_pixel) / SOIL_WIDTH;
    vec4 sastrugi = sastrugi_at(soil, vec2(0.6 * drifts.x + drifts.z, drifts.y - 0.4 * drifts.z), pixel);
    return mix(sastrugi, vec4(0.8 * drifts.x, 0.0, 1.1 * drifts.y, 0.4 * drifts.y), clamp(min(20.0 * pixel - 0.15, 1.0 - 4.0 * upright), 0.0, 0.7));
}

// Crags are laid on from above and faces from the side, each as far as the slope faces it, so that neither is smeared.
Grain grain_at(Hit hit, Plan plan, vec3 normal, bool close) {
    vec2 place = plan.place;
    vec4 top = plan.top, finer = plan.finer;
    float log2_pixel = log2_pixel_width(hit.range), level = log2_pixel - detail.log2_texel, near = close ? closeness(hit) : 0.0;
    // Two sides meet in a ragged seam, which looks like one more crack, and costs no second read.
    bool east = abs(normal.x) > abs(normal.z) + top.x;
    vec2 side = vec2(east ? place.y : place.x, detail.bed_at_eye + dot(hit.offset, detail.bedding));
    vec3 finer_face = close ? strength_of_finer(hit) * tile(face_map, vec2(7.0, 9.0) * side + 0.02 * top.z, level + 3.4).xyz : vec3(0.0);
    vec4 face = tile(face_map, close ? side + FRAYING * finer_face.xy : side, level);
    float upright = 1.0 - normal.y * normal.y;
    Grain grain = Grain(vec3(0.0), vec3(top.x, 0.0, top.y), top.z, 0.0, top.w, top.w, 0.0, face.w, vec4(0.0), 0.0, vec4(0.0), vec4(0.0), vec4(0.0));
    if (close) {
        // From near by, crags show their level tops, on which a face would be drawn out.
        float sheer = max(ramp(upright - 0.62, 5.0), min(14.0 * hit.range / detail.close, 1.0));
        face.xyz += sheer * 0.85 * finer_face;
        top.xy += (1.3 - 0.4 * sheer) * finer.xy;
        grain.mottle = finer.z + 0.4 * finer.w;

        vec3 soil = detail.soil_eye + hit.offset / SOIL_WIDTH;
        vec2 underfoot = normal.y > 0.64 + 0.3 * top.y ? soil.xz : east ? soil.zy : soil.xy;
        float soil_level = log2_pixel - LOG2_SOIL_TEXEL;
        // From above, these small tiles would weave a cloth. So they wander, their patches come and go,
        // and they are gone once they are eight pixels wide.
        underfoot += vec2(1.0, -0.7) * top.z;
        float soil_shown = near * clamp(0.5 * (6.0 - soil_level), 0.0, 1.0);
        vec4 stones = near * tile(soil_map, 0.4 * underfoot.yx, soil_level - 1.3).yxzw, turf = soil_shown * tile(top_map, underfoot, soil_level + 1.0);
        grain.gravel = soil_shown * 0.8 * tile(soil_map, underfoot + 0.03 * finer.z, soil_level) + 0.7 * stones;
        grain.blades = turf.w + 0.5 * turf.z * clamp(4.0 * finer.z + 8.0 * finer.x, -1.0, 1.0);
        grain.swells += vec3(finer.x + turf.x, 0.0, finer.y + turf.y);
        face.z += 0.4 * finer.z;
        float treetops = tile(top_map, soil.xz / 320.0, log2_pixel - LOG2_CANOPY_TEXEL).w;
        grain.canopy = mix(top.w, 0.35 * top.w + 1.25 * treetops, near * clamp(-0.7 * level, 0.0, 1.0));
        float pixel = exp2(log2_pixel) / SOIL_WIDTH;
        grain.grit = cover.is_rocky || SNOWY ? grit_at(soil + 0.01 * turf.xyz, pixel) : vec4(0.0);
        if (cover.is_rocky) {
            grain.blocks = near * jointed_rock(soil, 2.0 * top.z + 0.2 * finer.z + 0.05 * turf.z, pixel);
            // On a steep slope the gravel would be drawn out over the sides of crags, so it is broken rock instead.
            vec4 rubble = vec4(0.25 * grain.blocks.xz + 0.2 * grain.grit.xz, 0.2 * grain.blocks.y, 0.3 * grain.blocks.w + 0.25 * grain.grit.w);
            grain.gravel = mix(grain.gravel, rubble, ramp(upright - 0.33, 7.0));
        }
        if (SNOWY) {
            grain.sastrugi = windblown_snow(soil, log2_pixel, upright);
        }
        grain.blocks += vec4(0.3 * turf.x, 0.0, 0.3 * turf.y, 0.6 * grain.blades);
    }
    grain.crags = 3.0 * normal.y * vec3(top.x, 0.0, top.y) + 3.6 * upright * (east ? vec3(0.0, face.yx) : vec3(face.xy, 0.0));
    grain.tone = face.z;
    if (cover.is_banded) { // On a bare plateau seen from high up, the tiles would show as a grid. One as wide as the land takes over.
        float shown = clamp(max(1.5 - 0.3 * hit.range * detail.per_metre.x, 0.0) + 2.0 * upright, 0.0, 1.0);
        float broad = tile(top_map, map_place(hit.offset), log2_pixel + log2(1024.0 * map.per_metre.x)).z;
        grain.patches = mix(0.8 * broad, grain.patches, shown);
        grain.streaks *= shown;
        grain.tone *= shown;
    }
    return grain;
}
