// One lamp's glow, over its rectangle.
#include "camera/pixel.glsl"
#include "lamps/glow_ray.glsl"
#include "lamps/sweep.glsl"
#include "lamps/rect.glsl"

uniform vec2 far_field_cell; // pixels of the whole picture

void main() {
    Prepared own = this_lamp();
    Lamp lamp = own.lamp;
    Sighting sighting = own.sighting;
    FogSettings settings = lamps_fog();
    float range = length(lamp.offset) + 1e-9, depth = sighting.fog_depth + sighting.haze_depth;
    float steps = steps_for(range, depth);
    float glow;
    if (LAMP_PART == FAR_FIELD) {
        vec3 direction = direction_at((gl_FragCoord.xy - 0.5) * far_field_cell);
        GlowRay ray = GlowRay(vec3(0.0), direction, 0.0, ENDLESS_RAY, 0.5, EyeLeg(own.at_eye, vec4(0.0), vec4(0.0)));
        glow = sighting.far_share * sweep(settings, own, ray, true, min(glow_steps.y, 3.0));
    } else {
        GlowRay ray = glow_ray(own.at_eye);
        glow = LAMP_PART == MIRRORED ? own.mirrored * mirrored_share(ray) : 1.0;
        if (LAMP_PART == MIRRORED) { // It goes on from the water, as if from an eye below that.
            ray = GlowRay(vec3(0.0, 2.0 * (ground.water - eye.y), 0.0), ray.direction * vec3(1.0, -1.0, 1.0), ray.range, ENDLESS_RAY, ray.jitter, ray.leg);
        }
        // It fades out before the edge of its rectangle. A chord is a little less than its angle.
        glow *= 1.0 - smoothstep(0.6, 0.9, distance(ray.direction, normalize(lamp.offset - ray.origin + 1e-9)) / sighting.glow_angle);
        steps = glow > 0.0 ? steps : 0.0;
        float later = sweep(settings, own, ray, true, sighting.far_share < 1.0 ? ceil(0.5 * steps) : 0.0);
        glow *= sweep(settings, own, ray, false, steps) + (1.0 - sighting.far_share) * later;
    }
    added = vec4(glow * light_past_haze(settings, own), 0.0);
}
