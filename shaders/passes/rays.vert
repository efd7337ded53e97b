// The air along a list of rays, captured by transform feedback.
#include "air/air.glsl"

in vec3 start; // a world point
in vec3 end;   // another or, for the sky, a direction
in float sky;
in vec2 layer; // this ray's own density and falloff for the fog layer

out vec3 transmittance;
out vec3 scattered;
out vec3 glow;
out float optical_depth; // green, like the next two
out float haze_depth;
out float extinction;    // 1/m at the ray's end

float extinction_at(FogLayer of, float height) {
    float above_base = height - of.base_height;
    return fog_extinction(of, of.constant_below_base ? max(above_base, 0.0) : above_base);
}

void main() {
    FogSettings settings = fog; // not scene_fog(), so that one program serves every scene
    settings.fog.density = layer.x;
    settings.fog.falloff = layer.y;
    Ray ray = Ray(start - eye, sky > 0.5 ? fog_ray_to_sky(start, end) : fog_ray_to(start, end), true);
    Air air = air_along(settings, ray, 0.0);
    transmittance = air.transmittance;
    scattered = air.scattered;
    glow = air.glow;
    optical_depth = air.optical_depth.g;
    haze_depth = fog_layer_depth(settings.haze, ray.path, settings.start_distance);
    extinction = extinction_at(settings.haze, end.y) + (fog.surface_model ? 0.0 : extinction_at(settings.fog, end.y));
}
