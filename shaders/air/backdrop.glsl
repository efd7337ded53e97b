// What things fade into at the end distance: the sky behind them, through all the air.
#include "air/air.glsl"

// `marched` is that of the thing's own ray, which stands in for any march.
vec3 faded_into_sky(vec3 seen, float faded, FogSettings settings, Ray ray, Marched marched) {
    if (faded > 0.0) {
        vec3 direction = ray.path.direction;
        ray.path = fog_ray_to_sky(vec3(0.0, ray.path.eye_height, 0.0), direction);
        marched.fog_depth = max(marched.fog_depth, fog_layer_depth(settings.fog, ray.path, settings.start_distance));
        seen = mix(seen, seen_through(air_along(settings, ray, marched), sky_color(direction)), faded);
    }
    return seen;
}
