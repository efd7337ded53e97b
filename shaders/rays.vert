// The fog along a list of rays, captured by transform feedback.
#include "quirks.glsl"
#include "settings.glsl"
#include "shafts.glsl"

uniform vec3 eye;

in vec3 end;   // a point or, for the sky, a direction
in float sky;
in vec2 layer; // this ray's own density and falloff for the fog layer

out vec3 transmittance;
out float optical_depth; // green, like the next two
out float haze_depth;
out float extinction;    // 1/m at the ray's end
out float lit;
out vec3 glow;

float extinction_at(FogLayer layer, float height) {
    float above_base = height - layer.base_height;
    return fog_extinction(layer, layer.constant_below_base ? max(above_base, 0.0) : above_base);
}

void main() {
    FogSettings settings = fog;
    settings.fog.density = layer.x;
    settings.fog.falloff = layer.y;
    FogRay ray = sky > 0.5 ? fog_ray_to_sky(eye, end) : fog_ray_to(eye, end);
    apply_quirks(settings, ray);
    transmittance = fog_transmittance(settings, ray);
    optical_depth = fog_optical_depth(settings, ray).g;
    haze_depth = fog_layer_depth(settings.haze, ray, settings.start_distance);
    extinction = extinction_at(settings.haze, end.y) + (fog.surface_model ? 0.0 : extinction_at(settings.fog, end.y));
    lit = SHAFT_STEPS > 0 ? lit_share(settings, ray, ShaftSampling(0.5, float(SHAFT_STEPS)), vec2(0.0)) : 1.0;
    glow = lit * fog_glow(settings, ray.direction);
}
