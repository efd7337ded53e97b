// Bulbs as the eye sees them, through the air.
#include "camera/pixel.glsl"
#include "lamps/bulb.glsl"
#include "lamps/rect.glsl"

uniform sampler2D light_layer;
uniform float brightest_bulb; // A preview is stretched, which would make a square of any pixel that is far past white.

const float SPILL = 0.01; // the share of a spot's intensity that its glass shows from beside its beam

void main() {
    Lamp lamp = this_lamp().lamp;
    Sighting sighting = this_lamp().sighting;
    FogSettings settings = scene_fog();
    float range = length(lamp.offset), behind = abs(at_pixel(light_layer).w);
    vec3 toward = lamp.offset / range, apart = direction_at(pixel_place()) - toward;
    float cosine = -dot(toward, lamp.axis);
    float shown = max(beam_share(lamp, cosine), SPILL * smoothstep(-0.25, 0.15, cosine));
    float on_surface = SURFACE_MODEL ? fog_surface_depth(settings.fog, fog_ray_to(eye, eye + lamp.offset)) : 0.0;
    vec3 left = max(exp(-on_surface - sighting.fog_depth - settings.haze_tint * sighting.haze_depth), 1.0 - settings.max_opacity);
    vec3 light = lamp.light * left * (shown * bulb_radiance(lamp.size / range, dot(apart, apart)) / (range * range));
    light /= 1.0 + max(light.r, max(light.g, light.b)) / brightest_bulb;
    added = vec4(behind == 0.0 || behind > range - lamp.size ? light : vec3(0.0), 0.0);
}
