// Picked colours that real fog does not have: a ramp over distance, a haze of its own colour, and an end to the view.
// Exports copy this file, so it keeps to what export/translate.py can translate.
#include "fog.glsl"

// Each stop is a colour and a distance, in order. Those that are not needed repeat the last.
struct FogRamp {
    vec4 stop0;
    vec4 stop1;
    vec4 stop2;
    vec4 stop3;
    vec4 stop4;
    vec4 stop5;
    vec4 stop6;
    vec4 stop7;
};

// The share of the end distance at which things begin to fade.
const float FOG_FADE_FROM = 0.6;

vec3 fog_ramp_change(vec4 before, vec4 after, float range) {
    return (after.rgb - before.rgb) * clamp((range - before.w) / max(after.w - before.w, 1e-6), 0.0, 1.0);
}

vec3 fog_ramp_color(FogRamp ramp, float range) {
    vec3 color = ramp.stop0.rgb + fog_ramp_change(ramp.stop0, ramp.stop1, range);
    color += fog_ramp_change(ramp.stop1, ramp.stop2, range) + fog_ramp_change(ramp.stop2, ramp.stop3, range);
    color += fog_ramp_change(ramp.stop3, ramp.stop4, range) + fog_ramp_change(ramp.stop4, ramp.stop5, range);
    return color + fog_ramp_change(ramp.stop5, ramp.stop6, range) + fog_ramp_change(ramp.stop6, ramp.stop7, range);
}

// A sky with no sun or clouds.
struct SkyGradient {
    vec3 zenith;
    vec3 horizon;
    vec3 flush; // added round the sun, and most at the horizon
    vec3 sun_direction;
};

// From 0 overhead to 1 at the horizon and below.
float fog_lowness(vec3 direction) {
    float up = max(direction.y, 0.0);
    return 1.0 / (1.0 + 3.0 * up + 22.0 * up * up);
}

vec3 fog_gradient_color(SkyGradient sky, vec3 direction) {
    float low = fog_lowness(direction);
    vec3 apart = direction - sky.sun_direction;
    return sky.zenith + (sky.horizon - sky.zenith) * low + sky.flush * (0.25 + 0.75 * low) / (1.0 + 7.0 * dot(apart, apart));
}

// From 0 to 1: how far a thing has given way to the sky behind it.
float fog_faded(float range, float end_distance) {
    return smoothstep(FOG_FADE_FROM * end_distance, end_distance, range);
}

// Where the light of a layer along a ray comes from.
struct FogSource {
    float range;      // m to where half of it has been passed
    float extinction; // 1/m there
};

// The optical depth within which half of a layer's light is scattered.
float fog_median_depth(float depth) {
    return -log(0.5 + 0.5 * exp(-depth));
}

// `depth` is the layer's optical depth along the whole ray.
FogSource fog_source(FogLayer layer, FogRay ray, float start, float depth) {
    float wanted = fog_median_depth(depth);
    float above = ray.eye_height - layer.base_height + ray.direction.y * start;
    float rate = layer.falloff * ray.direction.y; // 1/m by which it thins along the ray
    float range = start;
    if (layer.constant_below_base && above < 0.0) {
        float level = min(wanted / max(layer.density, 1e-20), -above / max(ray.direction.y, 1e-12));
        range += level;
        wanted -= level * layer.density;
        above = 0.0;
    }
    // It may start too high for a float to hold the extinction, so skip what is as good as empty.
    float empty = max(above * layer.falloff - 30.0, 0.0);
    range += empty / max(-rate, 1e-12);
    float first = max(layer.density * exp(min(empty - above * layer.falloff, 40.0)), 1e-30);
    FogSource source;
    source.extinction = max(first - rate * wanted, 1e-4 * first);
    float further = abs(rate * wanted) < 1e-3 * first ? wanted / first : log(first / source.extinction) / rate;
    source.range = min(range + further, min(ray.span, 1e12));
    return source;
}

// The share of the air's light that is the fog's, and not the haze's. It is exact for layers that are alike in shape,
// and for one that lies wholly in front of the other.
float fog_share_of_light(FogSettings settings, FogRay ray, FogSource source, float fog_depth) {
    float haze_depth = min(fog_layer_depth(settings.haze, ray, settings.start_distance), 1e4);
    FogRay before = ray;
    before.span = source.range;
    before.end_height = ray.eye_height + ray.direction.y * source.range;
    float veil = fog_layer_depth(settings.haze, before, settings.start_distance);
    float above = before.end_height - settings.haze.base_height;
    above = settings.haze.constant_below_base ? max(above, 0.0) : above;
    float haze_there = fog_extinction(settings.haze, above);
    float median = max(fog_median_depth(fog_depth), 1e-6);
    float mixed_in = min(min(haze_there / max(source.extinction, 1e-20), veil / median), 1e6);
    float of_fog = exp(mixed_in * median - veil) * (1.0 - exp(-(1.0 + mixed_in) * fog_depth)) / (1.0 + mixed_in);
    return clamp(of_fog / max(1.0 - exp(-fog_depth - haze_depth), 1e-6), 0.0, 1.0);
}

// The same for two level layers.
float fog_share_in_layers(FogSettings settings, FogRay ray) {
    float of_fog = min(fog_layer_depth(settings.fog, ray, settings.start_distance), 1e4);
    FogSource source = fog_source(settings.fog, ray, settings.start_distance, of_fog);
    if (settings.surface_model) { // It lies at the ray's end.
        of_fog = fog_surface_depth(settings.fog, ray);
        source.range = min(ray.span, 1e12);
        source.extinction = 1e9;
    }
    return fog_share_of_light(settings, ray, source, of_fog);
}
