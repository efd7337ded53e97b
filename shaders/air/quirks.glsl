// How game engines' own fog departs from ours, for showing and measuring what an export loses.
#include "fog.glsl"

struct Quirks {
    float eye_ceiling;        // Unreal fogs the ray from no higher than this
    bool start_only_shortens; // Filament takes the start distance off the length, but keeps the heights
    bool glow_ignores_cap;    // and its maximum opacity does not limit the glow
    bool ground_unshaded;     // An engine lights its surfaces as if there were no fog.
};

uniform Quirks quirks;

void apply_quirks(inout FogSettings settings, inout FogRay ray) {
    if (ray.eye_height > quirks.eye_ceiling) {
        if (ray.span < FOG_FAR) {
            vec3 place = vec3(ray.direction.x * ray.span, ray.end_height, ray.direction.z * ray.span);
            ray = fog_ray_to(vec3(0.0, quirks.eye_ceiling, 0.0), place);
        }
        ray.eye_height = quirks.eye_ceiling;
    }
    if (quirks.start_only_shortens) {
        ray.span = max(ray.span - settings.start_distance, 0.0);
        settings.start_distance = 0.0;
    }
}
