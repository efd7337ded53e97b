// The share of the fog along a ray that the sun reaches, weighted by how much light each part sends to the eye.
//
// Light that scatters toward the eye comes from a distance whose chance is extinction times transmittance, so
// drawing distances by that law makes the lit share a plain mean of shadow tests. With two layers, draw one
// distance from each and take the nearer: that has exactly the law of their sum.
// Switches: HAZE SHAFT_STEPS
#include "air/ray.glsl"
#include "light/sunlight.glsl"

struct ShaftSampling {
    float phase; // where in each step this sample falls
    float total; // steps in all samples together
};

uniform ShaftSampling shaft_sampling;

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

float lit_share(FogSettings settings, Ray whole, vec2 noise) {
    FogRay ray = whole.path;
    float start = settings.start_distance;
    float fog_depth = settings.surface_model ? fog_surface_depth(settings.fog, ray) : fog_layer_depth(settings.fog, ray, start);
    float past_fog = exp(-fog_depth);
    float by_fog = 1.0 - past_fog;
    float by_either = 1.0 - past_fog * exp(-fog_layer_depth(settings.haze, ray, start));
    Passage fog_passage = passage_through(settings.fog, ray, start);
    Passage haze_passage = passage_through(settings.haze, ray, start);
    float phase = fract(shaft_sampling.phase + noise.x);
    float lit = 0.0;
    for (int i = 0; i < SHAFT_STEPS; i++) {
        float along = (float(i) + phase) / float(SHAFT_STEPS);
        float chance = along * by_either;
        float range = FOG_FAR; // Surface fog lies at the ray's end.
        if (!settings.surface_model) {
            range = distance_to_depth(fog_passage, settings.fog, -log(max(1.0 - chance, 1e-9)));
        }
        if (HAZE) {
            // Where the fog has taken the light, the haze may have taken it first; where not, it must have.
            float lattice = fract(floor(along * shaft_sampling.total) * 0.61803399 + noise.y);
            float past_haze = chance < by_fog ? 1.0 - lattice : (1.0 - chance) / past_fog;
            range = min(range, distance_to_depth(haze_passage, settings.haze, -log(max(past_haze, 1e-9))));
        }
        lit += sunlight_at(whole.origin + ray.direction * min(start + range, min(ray.span, 1e7)), false);
    }
    return lit / float(SHAFT_STEPS);
}
