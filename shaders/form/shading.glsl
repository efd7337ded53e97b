// What fog with form hides along a ray, and how its light differs from that of a level layer.
// Switches: MARCH_QUALITY PATTERN MIST VOLUMES SHAFTS LAND_SHADOWS LIT
#include "air/marched.glsl"
#include "form/march.glsl"
#include "light/sunlight.glsl"

// The values of MARCH_QUALITY: for pictures, whose steps are jittered, for numbers, and for a game's single frame.
const int JITTERED = 0, EXACT = 1, ENGINE = 2;
uniform float engine_quality; // times as many steps as a picture's sample takes

StepRules rules_to_eye() {
    if (MARCH_QUALITY == EXACT) {
        return StepRules(0.0015, 80.0, 720.0, 40.0, 48.0, 0.3, 0.0005, 1.0, 0.008, true);
    }
    float finer = MARCH_QUALITY == ENGINE ? engine_quality : 1.0;
    return StepRules(0.011 / finer, 10.0 * finer, 18.0 * finer, 3.0, 8.0 * finer, 0.8, 0.03, 1.0, 0.2, false);
}

const StepRules TO_SUN = StepRules(1.6, 1.0, 2.0, 1.0, 3.0, 0.0, 0.01, 0.35, 0.0, false);

struct BillowLight {
    vec3 sun;        // toward whatever shades the fog
    float contrast;  // 0 to 1: how far the billows stand out of the fog's own softness
    float penumbra;  // m of height over which the land's shadow fades on them
    float sun_reach; // m within which the fog shades itself
};

uniform BillowLight billow_light;

struct Sunward {
    Field field;       // at the start
    float depth;       // optical
    float level_depth; // the same, if the fog were level and even from there on
    float facing;      // the slope of the billows there, which is over 0 where they fall away toward the sun
};

// With no volume's faces to stop at, five steps will do. The later ones read less of the pattern.
void step_to_sun(inout RayMarch march, int number, int pattern_lod) {
    if (!VOLUMES && number > 0) {
        float first = march.step_bias * march.growth * march.jitter;
        float third = march.range + (march.range + march.step_bias) * march.growth;
        march.next = number == 1 ? first : number == 2 ? 2.6 * first + 1.6 * march.step_bias : number == 3 ? third : march.span;
    }
    advance(march, VOLUMES || number < 3 ? pattern_lod : number == 3 ? COARSE_PATTERN : NO_PATTERN, false);
}

float slope_since(Field start, RayMarch march) {
    return form.billows * (start.swell - march.field.swell) / max(march.range, 0.02 * form.feature);
}

Sunward march_to_sun(FogLayer layer, vec3 offset, vec3 sun, float jitter, int pattern_lod) {
    float height = eye.y + offset.y, span = billow_light.sun_reach;
    Ray ray = Ray(offset, FogRay(sun, span, height, height + sun.y * span), true, false);
    RayMarch march = begin_march(layer, ray, 0.0, TO_SUN, 0.05 * form.feature, jitter);
    march.growth = TO_SUN.growth;
    march.first = march.next = 0.0;
    march.last = min(2.0 * form.feature, form.reach);
    Sunward found;
    found.facing = 0.0;
    if (MARCH_QUALITY == ENGINE || VOLUMES) { // An engine's compiler is spared a copy of `advance` for each step.
        for (int number = 0; VOLUMES ? !march.done : number < 5; number++) {
            step_to_sun(march, number, pattern_lod);
            if (number == 0) {
                found.field = march.field;
            } else if (number == 1) {
                found.facing = slope_since(found.field, march);
            }
        }
    } else { // Written out, each reads only what it needs.
        step_to_sun(march, 0, pattern_lod);
        found.field = march.field;
        step_to_sun(march, 1, pattern_lod);
        found.facing = slope_since(found.field, march);
        step_to_sun(march, 2, pattern_lod);
        step_to_sun(march, 3, pattern_lod);
        step_to_sun(march, 4, pattern_lod);
    }
    float from = layer.base_height + found.field.above;
    found.depth = march.depth;
    found.level_depth = fog_layer_depth(layer, FogRay(sun, span, from, from + sun.y * span), 0.0);
    return found;
}

struct FormLight {
    Shading shading; // by the fog itself
    float sunlit;    // the share that the land's shadows leave
};

// These shape the look, and are chosen by eye. Pairs are for the sun's beam and for its diffuse light.
const vec2 SELF_SHADOWING = vec2(0.6, 0.3); // how fast each dims with the optical depth toward the sun
const vec2 BRIGHTEST_CREST = vec2(3.5, 2.2); // times a level layer's light
const float DEPTH_IN_A_BANK = 0.25;          // the optical depth overhead that a bank's light is measured against
const float LIT_SHADE_FLOOR = 0.15;          // Light that has been scattered many times fills the deepest shade.
const float BANK_SOFTNESS = 0.03;            // features: billows this high have half their contrast on a bank
const vec2 SWELL_FOR_SKY = vec2(-0.5, 0.15); // the swells between which a billow sees more of the sky the higher it is
const float BANK_SKY_FLOOR = 0.35;           // the share of a bank's ambient light that its billows leave alone

// `of_volumes` is the share of the fog there that volumes give.
FormLight light_at(FogLayer layer, vec3 offset, float of_volumes, float default_sunlit, float jitter) {
    vec3 sun = billow_light.sun;
    Sunward sunward = march_to_sun(layer, offset, sun, jitter, FULL_PATTERN);
    float level_depth = sunward.level_depth + of_volumes * DEPTH_IN_A_BANK / sun.y;
    vec2 sunlight = (1.0 + SELF_SHADOWING * level_depth) / (1.0 + SELF_SHADOWING * sunward.depth);
    sunlight *= BRIGHTEST_CREST / (BRIGHTEST_CREST - 1.0 + sunlight);
    if (LIT) {
        sunlight.y = mix(sunlight.y * sqrt(sunlight.y), 1.0, LIT_SHADE_FLOOR);
    }
    float contrast = mix(billow_light.contrast, form.billows / (form.billows + BANK_SOFTNESS * form.feature), of_volumes);
    float sunlit = LAND_SHADOWS ? mix(default_sunlit, sunlight_in_air(offset, billow_light.penumbra), contrast) : default_sunlit;

    // Troughs see less of the sky, but only near the top of fog that is thick enough to hide it.
    float near_top = 1.0 / (1.0 + 0.1 * sunward.level_depth * sun.y);
    float thick = 1.0 - exp(-3.0 * layer.density * form.billows - 9.0 * of_volumes);
    float against_tone_curve = LIT ? 0.8 + 1.1 * sun.y : 1.0; // Under a high sun, easing toward white would flatten them.
    float trough = clamp(sunward.field.swell - SWELL_FOR_SKY.y, SWELL_FOR_SKY.x, SWELL_FOR_SKY.y);
    float ambient = 1.0 + against_tone_curve * contrast * near_top * thick * trough;
    // From straight above no billow hides another, so it is their slopes that show their shape.
    float from_above = offset.y < 0.0 ? offset.y * offset.y / dot(offset, offset) : 0.0;
    ambient *= 1.0 + from_above * contrast * thick * clamp(0.4 * sunward.facing, -0.3, 0.3);
    float bank_sun_side = 0.88 + 0.25 / (1.0 + 0.25 * sunward.depth); // from 1.13 in the sun to 0.88 on its far side
    ambient = mix(ambient, mix(ambient, 1.0, BANK_SKY_FLOOR) * bank_sun_side, of_volumes);
    return FormLight(Shading(sunlight.x * (LIT ? ambient : 1.0), sunlight.y * ambient, ambient), sunlit);
}

struct FormAlongRay {
    float depth;      // optical
    float of_volumes; // the part of that which they gave
    float range;      // m to where its light comes from, on average,
    float spread;     // and the standard deviation of that
    FormLight light;  // a mean over that light
    float skylit;     // the share of that light which roofs leave
};

// The optical depth past which no more can show. Lit fog's depth counts beyond that, and a bank's most of all.
float last_visible_depth() {
    return LIT && VOLUMES ? 25.0 : 5.5;
}

// Sums over the steps so far.
struct Gathered {
    float transmittance;
    vec4 moments;     // of the light that each step sends: times 1, its range, the square of that, and the volumes' share
    float sunlit;     // that light, times the share of the sun that reaches the step
    float skylit;     // and times the sky's
    float of_volumes; // optical depth
};

void gather(inout Gathered gathered, inout RayMarch march, bool between_volumes) {
    Step step = advance(march, FULL_PATTERN, between_volumes);
    float light = gathered.transmittance * (1.0 - exp(-step.depth)), range = min(step.middle, 1e7);
    gathered.transmittance -= light;
    gathered.moments += light * vec4(1.0, range, range * range, step.of_volumes);
    gathered.skylit += light * step.skylit;
    gathered.of_volumes += VOLUMES ? step.of_volumes * step.depth : 0.0;
    gathered.sunlit += SHAFTS ? light * sunlight_in_air(march.origin + march.direction * range, billow_light.penumbra) : 0.0;
    if (MARCH_QUALITY != EXACT && march.depth > last_visible_depth()) { // Lit fog takes the rest in one step.
        march.next = LIT ? march.span : march.next;
        march.volumes = VolumeSet(0u, 0u, 0.0);
        march.added = 0.0;
        march.done = march.done || !LIT;
        march.depth = LIT ? march.depth : 30.0;
    }
}

// `default_sunlit` is the share of the fog that counts as sunlit where the land's shadows are not drawn.
FormAlongRay march_form(FogSettings settings, Ray ray, float default_sunlit, float jitter) {
    FogLayer layer = settings.fog;
    layer.density = settings.surface_model ? 0.0 : layer.density;
    RayMarch march = begin_march(layer, ray, settings.start_distance, rules_to_eye(), form.step_bias, MARCH_QUALITY == EXACT ? 1.0 : jitter);
    Gathered gathered = Gathered(1.0, vec4(1e-20, 0.0, 0.0, 0.0), 1e-20, 1e-20, 0.0);
    while (!march.done) {
        if (VOLUMES && MARCH_QUALITY == EXACT) {
            while (!march.done && is_between_volumes(march)) {
                gather(gathered, march, true);
            }
            while (!march.done && !is_between_volumes(march)) {
                gather(gathered, march, false);
            }
        } else {
            gather(gathered, march, false);
        }
    }
    vec4 moments = gathered.moments;
    if (settings.surface_model) {
        FogRay moved = ray.path;
        moved.end_height = moved.span < FOG_FAR ? layer.base_height + march.field.above : moved.end_height;
        march.depth += march.field.unevenness * fog_surface_depth(settings.fog, moved);
    }

    // The ray is shaded at one point. Those of many samples are spread as the light's sources are.
    float mean = moments.y / moments.x, spread = sqrt(max(moments.z / moments.x - mean * mean, 0.0));
    vec2 jitters = MARCH_QUALITY == JITTERED ? fract(vec2(5.0, 3.0) * jitter) : vec2(0.5);
    vec3 offset = ray.origin + march.direction * (mean + min(2.0 * spread, mean) * (jitters.x - 0.5));
    FormLight light = light_at(layer, offset, moments.w / moments.x, default_sunlit, 0.3 + 0.7 * jitters.y);
    // Where they are spread over many features, their light evens out, and one point's own would only be grain.
    float local = PATTERN ? 1.0 / (1.0 + 1.5 * spread / form.feature) : 1.0;
    light.shading.beam = mix(LIT ? light.shading.ambient : 1.0, light.shading.beam, local);
    light.shading.diffuse = mix(light.shading.ambient, light.shading.diffuse, local);
    light.sunlit = SHAFTS ? gathered.sunlit / moments.x : light.sunlit;
    return FormAlongRay(march.depth, gathered.of_volumes, mean, spread, light, ROOMS && LIT ? gathered.skylit / moments.x : 1.0);
}
