// The air along a list of rays, captured by transform feedback.
#include "air/air.glsl"
#include "air/march.glsl"

in vec3 start; // a world point
in vec3 end;   // another or, for the sky, a direction
in float sky;  // 1 for the sky, and -1 for a point of the land
in vec2 layer; // this ray's own density and falloff for the fog layer

out vec3 transmittance;
out vec3 scattered;
out vec3 glow;
out float optical_depth; // green, like the next
out float haze_depth;

void main() {
    FogSettings settings = fog; // not scene_fog(), so that one program serves every scene
    settings.fog.density = layer.x;
    settings.fog.falloff = layer.y;
    Ray ray = Ray(start - eye, sky > 0.5 ? fog_ray_to_sky(start, end) : fog_ray_to(start, end), true, sky < -0.5);
    Air air = air_along(settings, ray, march_air(settings, ray, 0.5));
    transmittance = air.transmittance * (1.0 - faded_at(sky > 0.5 ? 0.0 : ray.path.span));
    scattered = air.scattered;
    glow = air.glow;
    optical_depth = air.optical_depth.g;
    haze_depth = fog_layer_depth(settings.haze, ray.path, settings.start_distance);
}
