// The share of the fog along a ray that the sun and the sky reach, weighted by how much light each part sends to the eye.
//
// Light that scatters toward the eye comes from a distance whose chance is extinction times transmittance, so
// drawing distances by that law makes the lit share a plain mean of shadow tests. With two layers, each draws some of
// the distances by its own law, and they count by how much the other layer lets through.
// Switches: HAZE LIT SHAFTS
#include "air/marched.glsl"
#include "air/ray.glsl"
#include "light/rooms.glsl"
#include "light/sunlight.glsl"

uniform int shaft_steps;

// A ray's way through one layer: constant fog, then a stretch that thickens or thins, then constant fog.
struct Passage {
    float density;
    float first_depth; // optical depth of the first constant stretch
    float empty;       // m after that with too little fog to count
    float extinction;  // 1/m where the varying stretch starts
    float growth;      // 1/m: how fast that grows along the ray
    float varying_depth;
};

Passage passage_through(FogLayer layer, FogRay ray, float start) {
    float above = ray.eye_height - layer.base_height + ray.direction.y * start;
    float climb = ray.direction.y > 0.0 ? max(ray.direction.y, 1e-9) : min(ray.direction.y, -1e-9);
    Passage passage = Passage(max(layer.density, 1e-20), 0.0, 0.0, 0.0, -layer.falloff * climb, 1e30);
    if (layer.constant_below_base && above < 0.0) {
        passage.first_depth = climb > 0.0 ? -above / climb * passage.density : 1e30;
        above = 0.0;
    }
    float exponent = clamp(-layer.falloff * above, -30.0, 40.0);
    passage.empty = max(layer.falloff * above - 30.0, 0.0) / max(passage.growth, 1e-20);
    passage.extinction = passage.density * exp(exponent);
    if (layer.constant_below_base && climb < 0.0) {
        passage.varying_depth = passage.density * fog_mean_decay(-exponent) * (-above / climb - passage.empty);
    }
    return passage;
}

// How far along the passage its optical depth reaches `depth`.
float distance_to_depth(Passage passage, FogLayer layer, float depth) {
    float constant_part = 0.0;
    if (layer.constant_below_base) {
        float varying_part = clamp(depth - passage.first_depth, 0.0, passage.varying_depth);
        constant_part = (depth - varying_part) / passage.density;
        depth = varying_part;
    }
    float even = depth / passage.extinction; // the answer if the fog did not vary
    float bend = even * passage.growth;
    float varied = abs(bend) < 1e-3 ? even : log(max(1.0 + bend, 1e-30)) / passage.growth;
    return constant_part + passage.empty + (bend > -1.0 ? varied : FOG_FAR);
}

float own_depth(FogSettings settings, FogRay ray, bool of_fog) {
    if (of_fog && settings.surface_model) {
        return fog_surface_depth(settings.fog, ray);
    }
    return fog_layer_depth(of_fog ? settings.fog : settings.haze, ray, settings.start_distance);
}

// Fog with form that lies `fog_range` metres away lets only `fog_transmittance` of the light from behind it through.
Exposed exposed_share(FogSettings settings, Ray whole, float jitter, float fog_range, float fog_transmittance) {
    if (!SHAFTS && !(ROOMS && LIT)) {
        return Exposed(default_sunlit(), 1.0);
    }
    FogRay ray = whole.path;
    float start = settings.start_distance;
    float by_fog = 1.0 - exp(-own_depth(settings, ray, true));
    float by_haze = 1.0 - exp(-own_depth(settings, ray, false));
    // The thinner layer gets more than its share of the samples. Sunlit haze in front of shaded fog needs them.
    float for_fog = HAZE ? sqrt(by_fog) / max(sqrt(by_fog) + sqrt(by_haze), 1e-20) : 1.0;
    Passage fog_passage = passage_through(settings.fog, ray, start);
    Passage haze_passage = passage_through(settings.haze, ray, start);
    vec3 sums = vec3(1e-20); // in the sun, under the sky, and all
    for (int i = 0; i < shaft_steps; i++) {
        float along = (float(i) + jitter) / float(shaft_steps);
        bool of_fog = !HAZE || along < for_fog;
        float weight = of_fog ? by_fog / max(for_fog, 1e-20) : by_haze / max(1.0 - for_fog, 1e-20);
        float depth = -log(max(1.0 - weight * (of_fog ? along : 1.0 - along), 1e-9));
        FogLayer layer = of_fog ? settings.fog : settings.haze;
        float range = start + distance_to_depth(of_fog ? fog_passage : haze_passage, layer, depth);
        range = min(of_fog && settings.surface_model ? FOG_FAR : range, min(ray.span, 1e7)); // Surface fog lies at the end.
        if (HAZE && (of_fog || !settings.surface_model)) {
            FogRay part = FogRay(ray.direction, range, ray.eye_height, ray.eye_height + ray.direction.y * range);
            weight *= exp(-fog_layer_depth(of_fog ? settings.haze : settings.fog, part, start));
        }
        weight *= range > fog_range ? fog_transmittance : 1.0;
        vec3 offset = whole.origin + ray.direction * range;
        sums += (HAZE ? weight : 1.0) * vec3(SHAFTS ? sunlight_in_air(offset, 0.0) : 0.0, LIT ? skylight_at(offset) : 1.0, 1.0);
    }
    return Exposed(SHAFTS ? sums.x / sums.z : default_sunlit(), ROOMS && LIT ? sums.y / sums.z : 1.0);
}
