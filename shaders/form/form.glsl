// What fog with form hides along a ray, and how its light differs from that of a level layer.
// Switches: CARE MEASURED CLOSE MIST VOLUMES SHAFT_STEPS LAND_SHADOWS LIT
#include "form/walk.glsl"
#include "light/sunlight.glsl"

// The values of CARE: for one quick sample, for one of many, and for numbers.
const int ROUGH = 0, FINE = 1, EXACT = 2;
const Stride TO_EYE = CARE == ROUGH ? Stride(0.027, 2.0, 7.0, 2.5, 3.0, MIST ? 1.0 : 0.0, 0.5, 1.0, false)
                    : CARE == FINE ? Stride(0.011, 10.0, MEASURED ? 18.0 : 36.0, 3.0, 8.0, 0.8, 0.03, 1.0, false)
                                    : Stride(0.0015, 80.0, 720.0, 40.0, 48.0, 0.3, 0.0005, 1.0, true);
const Stride TO_SUN = CARE == ROUGH ? Stride(3.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.3, 0.35, false) : Stride(1.6, 1.0, 2.0, 1.0, 3.0, 0.0, 0.01, 0.35, false);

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

void advance_to(inout Walk walk, float range, int sight) {
    walk.next = range;
    advance(walk, sight);
}

Sunward toward_sun(FogLayer layer, vec3 offset, vec3 sun, float jitter, int sight) {
    float height = eye.y + offset.y, span = relief.sun_reach;
    Ray ray = Ray(offset, FogRay(sun, span, height, height + sun.y * span), true, false);
    Walk walk = walk_along(layer, ray, 0.0, TO_SUN, 0.05 * form.feature, jitter);
    walk.growth = TO_SUN.growth;
    walk.first = walk.next = 0.0;
    walk.last = min(2.0 * form.feature, form.reach);
    Sunward found;
    advance(walk, sight);
    found.field = walk.field;
    if (VOLUMES) {
        while (!walk.done) {
            advance(walk, CARE == ROUGH ? OUTLINES : sight);
        }
    } else { // With no faces to stop at, a few steps will do. They are written out, so that each reads only what it needs.
        float first = walk.lead * walk.growth * jitter;
        advance_to(walk, first, sight);
        if (CARE != ROUGH) {
            advance_to(walk, 2.6 * first + 1.6 * walk.lead, sight);
        }
        advance_to(walk, walk.range + (walk.range + walk.lead) * walk.growth, OUTLINES);
        advance_to(walk, span, NO_PATTERN);
    }
    float from = layer.base_height + found.field.above;
    found.depth = walk.depth;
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

struct Formed {
    float depth;
    float of_volumes; // the part of that which they gave
    float range;      // m to where its light comes from, on average
    Shading shading;
};

// `open` is the share of the fog that counts as sunlit where the land's shadows are not drawn.
Shading shading_at(FogLayer layer, vec3 offset, vec3 sun, float of_volumes, float open, float jitter) {
    Sunward sunward = toward_sun(layer, offset, sun, jitter, DETAIL);
    float level_depth = sunward.level_depth + of_volumes * 0.25 / sun.y;
    vec2 ratios = (1.0 + vec2(0.6, 0.3) * level_depth) / (1.0 + vec2(0.6, 0.3) * sunward.depth);
    ratios *= vec2(3.5, 2.2) / (vec2(2.5, 1.2) + ratios);
    if (LIT) { // Light that has been scattered many times fills the deepest shade.
        ratios.y = 0.15 + 0.85 * ratios.y * sqrt(ratios.y);
    }
    if (CARE == ROUGH) { // One point shows more contrast than the mean of many, and far away that would be speckle.
        ratios = mix(vec2(1.0), ratios, 0.7 / (1.0 + dot(offset, offset) / (200.0 * form.feature * form.feature)));
    }
    float bold = mix(relief.of_billows, form.billows / (form.billows + 0.03 * form.feature), of_volumes);
    float sunlit = LAND_SHADOWS ? mix(open, sunlight_in_air(offset, relief.penumbra), bold) : open;
    float on_top = 1.0 / (1.0 + 0.1 * sunward.level_depth * sun.y);
    on_top *= 1.0 - exp(-3.0 * layer.density * form.billows - 9.0 * of_volumes); // Thin fog hides no sky.
    // Troughs see less of the sky. Lit fog under a high sun is eased toward white, which would flatten them.
    float sky = 1.0 + (LIT ? 0.8 + 1.1 * sun.y : 1.0) * bold * on_top * clamp(sunward.field.swell - 0.15, -0.5, 0.15);
    sky = mix(sky, (0.35 + 0.65 * sky) * (0.88 + 0.25 / (1.0 + 0.25 * sunward.depth)), of_volumes);
    return Shading(sunlit, ratios.x, ratios.y, sky);
}

Formed form_along(FogSettings settings, Ray ray, vec3 sun, float open, float jitter) {
    FogLayer layer = settings.fog;
    layer.density = settings.surface_model ? 0.0 : layer.density;
    float lead = form.feature * (CLOSE ? 0.2 : 1.0);
    Walk walk = walk_along(layer, ray, settings.start_distance, TO_EYE, lead, CARE == FINE ? jitter : 1.0);
    if (CARE == ROUGH && !VOLUMES && walk.first > walk.range) { // At the very top there is next to no fog to read.
        walk.next = min(walk.first + (walk.first + lead) * walk.growth, walk.span);
    }
    float clear = 1.0, in_shafts = 1e-20, of_volumes = 0.0;
    vec4 sums = vec4(1e-20, 0.0, 0.0, 0.0); // by the light that each step sends: 1, range, its square, the volumes' share
    while (!walk.done) {
        Step step = advance(walk, DETAIL);
        float light = clear * (1.0 - exp(-step.depth)), range = min(step.middle, 1e7);
        clear -= light;
        sums += light * vec4(1.0, range, range * range, step.of_volumes);
        of_volumes += VOLUMES ? step.of_volumes * step.depth : 0.0;
        in_shafts += SHAFT_STEPS > 0 ? light * sunlight_in_air(ray.origin + walk.direction * range, relief.penumbra) : 0.0;
        if (CARE != EXACT && walk.depth > (LIT && VOLUMES ? 25.0 : 5.5)) { // No more can show, but lit fog's depth counts.
            walk.next = LIT ? walk.span : walk.next;
            walk.volumes = Ahead(0u, 0u, 0.0);
            walk.added = 0.0;
            walk.done = walk.done || !LIT;
            walk.depth = LIT ? walk.depth : 30.0;
        }
    }
    if (settings.surface_model) {
        FogRay moved = ray.path;
        moved.end_height = moved.span < FOG_FAR ? layer.base_height + walk.field.above : moved.end_height;
        walk.depth += walk.field.unevenness * fog_surface_depth(settings.fog, moved);
    }

    // The ray is shaded at one point. Those of many samples are spread as the light's sources are.
    float mean = sums.y / sums.x, spread = sqrt(max(sums.z / sums.x - mean * mean, 0.0));
    vec2 jitters = CARE == FINE ? fract(vec2(5.0, 3.0) * jitter) : vec2(0.5);
    vec3 offset = ray.origin + walk.direction * (mean + min(2.0 * spread, mean) * (jitters.x - 0.5));
    Shading shading = shading_at(layer, offset, sun, sums.w / sums.x, open, 0.3 + 0.7 * jitters.y);
    // Where they are spread over many features, their light evens out, and one point's own would only be grain.
    float local = BILLOWS || WISPS ? 1.0 / (1.0 + 1.5 * spread / form.feature) : 1.0;
    shading.beam = mix(1.0, shading.beam, local);
    shading.diffuse = mix(1.0, shading.diffuse, local);
    shading.sunlit = SHAFT_STEPS > 0 ? in_shafts / sums.x : shading.sunlit;
    return Formed(walk.depth, of_volumes, mean, shading);
}
