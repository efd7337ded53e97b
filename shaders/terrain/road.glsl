// A straight road of wet asphalt, laid on the land.
#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "terrain/detail.glsl"
#include "terrain/road_place.glsl"

const float DASHES = 9.0, LINE_WIDTH = 0.13, VERGE = 1.0; // m

Surface paved(Surface ground, Hit hit, vec3 level_normal, Grain grain) {
    vec2 place = place_on_road(hit.offset.xz);
    float outside = outside_road(place);
    float pixel = exp2(log2_pixel_width(hit.range));
    // Tyres have worn two tracks in each lane, where the water gathers.
    float tracks = abs(fract(2.0 * abs(place.y) / road.size.y + 0.1) - 0.5);
    float dry = smoothstep(-0.2, 0.3, grain.mottle + 0.45 * (tracks - 0.25) + 0.15 * grain.blades);
    vec3 asphalt = vec3(mix(WET_ASPHALT, DRY_ASPHALT, dry) * (1.0 + 0.9 * grain.blades));
    float off_line = min(abs(outside + 0.3), fract(place.x / DASHES) < 0.34 && road.size.y > 2.0 ? abs(place.y) : 1e9);
    float paint = clamp((0.5 * LINE_WIDTH - off_line) / pixel + 0.5, 0.0, min(LINE_WIDTH / pixel, 1.0));
    asphalt = mix(asphalt, vec3(0.5, 0.49, 0.45), paint * clamp(0.8 + 2.0 * grain.gravel.w + grain.mottle, 0.0, 1.0));
    if (outside + 0.2 * grain.gravel.z < 0.0) {
        return Surface(asphalt, normalize(level_normal + grain.swells * mix(0.08, 0.2, dry)), ground.open_sky, ON_ROAD);
    }
    ground.albedo = mix(vec3(0.085, 0.075, 0.06) * (1.0 + 2.0 * grain.gravel.w), ground.albedo, smoothstep(0.3, 1.0, outside / VERGE + grain.blades + grain.mottle));
    return ground;
}
