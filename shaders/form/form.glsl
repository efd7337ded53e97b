// What fog with form hides along a ray, and how its light differs from that of a level layer.
// Switches: MARCH_QUALITY MEASURED CLOSE MIST VOLUMES SHAFT_STEPS LAND_SHADOWS LIT
#include "form/march.glsl"
#include "light/sunlight.glsl"

// The values of MARCH_QUALITY: for one quick sample, for one of many, and for numbers.
const int ROUGH = 0, FINE = 1, EXACT = 2;
const StepRules TO_EYE = MARCH_QUALITY == ROUGH ? StepRules(0.027, 2.0, 7.0, 2.5, 3.0, MIST ? 1.0 : 0.0, 0.5, 1.0, false)
                    : MARCH_QUALITY == FINE ? StepRules(0.011, 10.0, MEASURED ? 18.0 : 36.0, 3.0, 8.0, 0.8, 0.03, 1.0, false)
                                    : StepRules(0.0015, 80.0, 720.0, 40.0, 48.0, 0.3, 0.0005, 1.0, true);
const StepRules TO_SUN = MARCH_QUALITY == ROUGH ? StepRules(3.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.3, 0.35, false) : StepRules(1.6, 1.0, 2.0, 1.0, 3.0, 0.0, 0.01, 0.35, false);

struct Relief {
    float of_billows; // 0 to 1: how far they stand out of the fog's own softness
    float penumbra;   // m of height over which the land's shadow fades on them
    float sun_reach;  // m within which the fog shades itself
};

uniform Relief relief;

struct Sunward {
    Field field;
    float depth;
    float level_depth; // the same, if the fog were level and even from here on
};

void advance_to(inout RayMarch march, float range, int pattern_lod) {
    march.next = range;
    advance(march, pattern_lod);
}

Sunward toward_sun(FogLayer layer, vec3 offset, vec3 sun, float jitter, int pattern_lod) {
    float height = eye.y + offset.y, span = relief.sun_reach;
    Ray ray = Ray(offset, FogRay(sun, span, height, height + sun.y * span), true, false);
    RayMarch march = begin_march(layer, ray, 0.0, TO_SUN, 0.05 * form.feature, jitter);
    march.growth = TO_SUN.growth;
    march.first = march.next = 0.0;
    march.last = min(2.0 * form.feature, form.reach);
    Sunward found;
    advance(march, pattern_lod);
    found.field = march.field;
    if (VOLUMES) {
        while (!march.done) {
            advance(march, MARCH_QUALITY == ROUGH ? OUTLINES : pattern_lod);
        }
    } else { // With no faces to stop at, a few steps will do. They are written out, so that each reads only what it needs.
        float first = march.step_bias * march.growth * jitter;
        advance_to(march, first, pattern_lod);
        if (MARCH_QUALITY != ROUGH) {
            advance_to(march, 2.6 * first + 1.6 * march.step_bias, pattern_lod);
        }
        advance_to(march, march.range + (march.range + march.step_bias) * march.growth, OUTLINES);
        advance_to(march, span, NO_PATTERN);
    }
    float from = layer.base_height + found.field.above;
    found.depth = march.depth;
    found.level_depth = fog_layer_depth(layer, FogRay(sun, span, from, from + sun.y * span), 0.0);
    return found;
}

// Each is a mean over the light that the fog sends to the eye. All but the first are 1 in a level layer.
struct Shading {
    float sunlit;  // the share that the land's shadows leave
    float beam;    // of the sun
    float diffuse; // of the sun
    float sky;
};

struct MarchResult {
    float depth;
    float of_volumes; // the part of that which they gave
    float range;      // m to where its light comes from, on average
    Shading shading;
};

// `default_sunlit` is the share of the fog that counts as sunlit where the land's shadows are not drawn.
Shading shading_at(FogLayer layer, vec3 offset, vec3 sun, float of_volumes, float default_sunlit, float jitter) {
    Sunward sunward = toward_sun(layer, offset, sun, jitter, DETAIL);
    float level_depth = sunward.level_depth + of_volumes * 0.25 / sun.y;
    vec2 ratios = (1.0 + vec2(0.6, 0.3) * level_depth) / (1.0 + vec2(0.6, 0.3) * sunward.depth);
    ratios *= vec2(3.5, 2.2) / (vec2(2.5, 1.2) + ratios);
    if (LIT) { // Light that has been scattered many times fills the deepest shade.
        ratios.y = 0.15 + 0.85 * ratios.y * sqrt(ratios.y);
    }
    if (MARCH_QUALITY == ROUGH) { // One point shows more contrast than the mean of many, and far away that would be speckle.
        ratios = mix(vec2(1.0), ratios, 0.7 / (1.0 + dot(offset, offset) / (200.0 * form.feature * form.feature)));
    }
    float billow_contrast = mix(relief.of_billows, form.billows / (form.billows + 0.03 * form.feature), of_volumes);
    float sunlit = LAND_SHADOWS ? mix(default_sunlit, sunlight_in_air(offset, relief.penumbra), billow_contrast) : default_sunlit;
    float on_top = 1.0 / (1.0 + 0.1 * sunward.level_depth * sun.y);
    on_top *= 1.0 - exp(-3.0 * layer.density * form.billows - 9.0 * of_volumes); // Thin fog hides no sky.
    // Troughs see less of the sky. Lit fog under a high sun is eased toward white, which would flatten them.
    float sky = 1.0 + (LIT ? 0.8 + 1.1 * sun.y : 1.0) * billow_contrast * on_top * clamp(sunward.field.swell - 0.15, -0.5, 0.15);
    sky = mix(sky, (0.35 + 0.65 * sky) * (0.88 + 0.25 / (1.0 + 0.25 * sunward.depth)), of_volumes);
    return Shading(sunlit, ratios.x, ratios.y, sky);
}

MarchResult form_along(FogSettings settings, Ray ray, vec3 sun, float default_sunlit, float jitter) {
    FogLayer layer = settings.fog;
    layer.density = settings.surface_model ? 0.0 : layer.density;
    float step_bias = form.feature * (CLOSE ? 0.2 : 1.0);
    RayMarch march = begin_march(layer, ray, settings.start_distance, TO_EYE, step_bias, MARCH_QUALITY == FINE ? jitter : 1.0);
    if (MARCH_QUALITY == ROUGH && !VOLUMES && march.first > march.range) { // At the very top there is next to no fog to read.
        march.next = min(march.first + (march.first + step_bias) * march.growth, march.span);
    }
    float clear = 1.0, in_shafts = 1e-20, of_volumes = 0.0;
    vec4 sums = vec4(1e-20, 0.0, 0.0, 0.0); // by the light that each step sends: 1, range, its square, the volumes' share
    while (!march.done) {
        Step step = advance(march, DETAIL);
        float light = clear * (1.0 - exp(-step.depth)), range = min(step.middle, 1e7);
        clear -= light;
        sums += light * vec4(1.0, range, range * range, step.of_volumes);
        of_volumes += VOLUMES ? step.of_volumes * step.depth : 0.0;
        in_shafts += SHAFT_STEPS > 0 ? light * sunlight_in_air(ray.origin + march.direction * range, relief.penumbra) : 0.0;
        if (MARCH_QUALITY != EXACT && march.depth > (LIT && VOLUMES ? 25.0 : 5.5)) { // No more can show, but lit fog's depth counts.
            march.next = LIT ? march.span : march.next;
            march.volumes = VolumeSet(0u, 0u, 0.0);
            march.added = 0.0;
            march.done = march.done || !LIT;
            march.depth = LIT ? march.depth : 30.0;
        }
    }
    if (settings.surface_model) {
        FogRay moved = ray.path;
        moved.end_height = moved.span < FOG_FAR ? layer.base_height + march.field.above : moved.end_height;
        march.depth += march.field.unevenness * fog_surface_depth(settings.fog, moved);
    }

    // The ray is shaded at one point. Those of many samples are spread as the light's sources are.
    float mean = sums.y / sums.x, spread = sqrt(max(sums.z / sums.x - mean * mean, 0.0));
    vec2 jitters = MARCH_QUALITY == FINE ? fract(vec2(5.0, 3.0) * jitter) : vec2(0.5);
    vec3 offset = ray.origin + march.direction * (mean + min(2.0 * spread, mean) * (jitters.x - 0.5));
    Shading shading = shading_at(layer, offset, sun, sums.w / sums.x, default_sunlit, 0.3 + 0.7 * jitters.y);
    // Where they are spread over many features, their light evens out, and one point's own would only be grain.
    float local = BILLOWS || WISPS ? 1.0 / (1.0 + 1.5 * spread / form.feature) : 1.0;
    shading.beam = mix(1.0, shading.beam, local);
    shading.diffuse = mix(1.0, shading.diffuse, local);
    shading.sunlit = SHAFT_STEPS > 0 ? in_shafts / sums.x : shading.sunlit;
    return MarchResult(march.depth, of_volumes, mean, shading);
}
