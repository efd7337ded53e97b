// The glow of all of an engine's lamps along one ray.
#include "lamps/sweep.glsl"

const float HIDDEN_LAMP = 14.0; // an optical depth

// As render/lamp_table.py makes it.
Lamp lamp_from_engine(int index) {
    FogviewerLamp given = fogviewer_lamp(index);
    float outer = cos(radians(0.5 * given.cone)), inner = cos(radians(0.5 * given.cone * (1.0 - given.softness)));
    float edge = max(inner - outer, 1e-3 * (1.0 - outer) + 1e-9), share = max(0.5 * (1.0 - outer) - edge / 3.0, 1e-9);
    float mean_cosine = (0.5 - 0.5 * (outer + edge) * (outer + edge) + outer * edge / 3.0 + 0.25 * edge * edge) / (2.0 * share);
    vec4 beam = given.cone < 360.0 ? vec4(outer, 1.0 / edge, share, max(mean_cosine, 0.0)) : vec4(-3.0, 1.0, 1.0, 0.0);
    vec3 offset = offset_of(given.position), light = given.light * (1.0 - faded_at(length(offset)));
    vec3 axis = normalize(in_our_axes(given.direction));
    return lamp_from(vec4(offset, given.radius), vec4(axis, beam.x), vec4(light, beam.y), vec4(beam.zw, 1.0, 0.0), vec4(float(index)), vec4(0.0));
}

vec3 glow_of_lamps(FogSettings settings, Ray ray, float jitter) {
    settings.fog.density = settings.surface_model ? 0.0 : settings.fog.density;
    AirPoint at_eye = air_point(settings, vec3(0.0), NO_PATTERN);
    GlowRay along = GlowRay(vec3(0.0), ray.path.direction, 0.0, min(ray.path.span, ENDLESS_RAY), jitter, EyeLeg(at_eye, ray.path.direction));
    vec3 sum = vec3(0.0);
    for (int index = 0; index < int(now.lamp_count); index++) {
        Lamp lamp = lamp_from_engine(index);
        float range = length(lamp.offset) + 1e-6;
        AirPoint at_lamp = air_point(settings, lamp.offset, FULL_PATTERN), level = at_lamp;
        level.field.unevenness = 1.0;
        float depth = depth_from_eye(settings, EyeLeg(at_eye, lamp.offset / range), at_lamp, range);
        if (depth < HIDDEN_LAMP) {
            float haze_depth = HAZE ? fog_layer_depth(settings.haze, fog_ray_to(eye, eye + lamp.offset), 0.0) : 0.0;
            float halo = halo_in_fog(range, depth, lamp_leg(settings, lamp, level, level, vec3(0.0, 1.0, 0.0), 0.0).density);
            Sighting sighting = Sighting(max(depth - haze_depth, 0.0), haze_depth, 0.0, 1.0, 0.0, halo, 0.0, 0.0);
            Prepared own = Prepared(lamp, sighting, spread_of(lamp, depth), at_lamp, at_eye, lobe_of(later_anisotropy(depth)), 0.0, 0.0);
            float steps = steps_for(range, depth), glow = 0.0;
            for (int order = 0; order < 2; order++) {
                glow += sweep(settings, own, along, order == 1, ceil(steps / float(order + 1)));
            }
            sum += glow * light_past_haze(settings, own);
        }
    }
    return sum;
}
