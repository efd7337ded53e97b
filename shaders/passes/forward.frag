// The forward pipeline: a surface, its light and smooth fog, all in one shader.
#include "air/backdrop.glsl"
#include "light/lit.glsl"
#include "passes/output.glsl"

#ifndef EMISSION
#define EMISSION vec3(0.0)
#endif

void main() {
    Hit hit = hit_of_pixel();
    Surface surface = surface_at(hit);
    LitSurface lit = lit_surface(surface, hit, EMISSION);
    FogSettings settings = scene_fog();
    Ray ray = ray_to_offset(lit.farther * hit.offset, hit.direction, signed_range(surface, lit.farther * hit.range));
    Marched marched = unshaded_air();
    vec3 color = lit.own_light;
    if (LIT) {
        color += light_under_fog(settings, ray, marched, surface.albedo, surface.open_sky, lit.terms);
    }
    vec3 seen = seen_through(air_along(settings, ray, marched), color);
    emit(faded_into_sky(seen, faded_at(ray.path.span), settings, ray, marched), is_gone(hit.range) ? 0.0 : hit.range);
}
