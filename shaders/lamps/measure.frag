// A texel for each lamp: the air between it and the eye, and how much of the picture it can change.
// Switches: MODELS
#include "form/shading.glsl"
#include "lamps/medium.glsl"
#include "lamps/scattering.glsl"

uniform int lamp_count;
uniform vec2 faintest; // the least glow, and the least light on a surface, that is worth drawing
uniform vec2 far_depths; // optical, between which the far field takes over a halo
layout(location = 0) out vec4 air_out; // a Sighting
layout(location = 1) out vec4 reach_out;

const float STREET_LAMP = 200.0;  // A dimmer lamp is drawn as far out as this one, so that exposure can bring it up.
const float PALE_GROUND = 0.064;  // an albedo over pi
const float WHOLE_SPHERE = 5.0;   // radians; even where its edge begins to fade, it is behind the eye

// About the integral of the phase function, from a scattering angle whose half has this tangent up to 180 degrees.
float phase_from(float tangent, float anisotropy) {
    float lobe = lobe_of(anisotropy);
    float forward = (1.0 - tangent * inversesqrt(lobe * lobe + tangent * tangent)) / (lobe * lobe);
    return lobe / (2.0 * PI * (1.0 + anisotropy)) * (forward + 1.0 / (1.0 + tangent));
}

// `once` and `later` are the strengths of the two parts of the glow.
float glow_angle(float range, float depth, float halo, float once, float later) {
    float found = 0.0, angle = 0.004;
    for (int turn = 0; turn < 16 && int(gl_FragCoord.x) < lamp_count; turn++, angle *= 1.45) {
        float miss = range * sin(angle) + 1e-6, wide = length(vec2(miss, halo)), ahead = range * cos(angle);
        float glow = once * phase_from(tan(0.5 * angle), lamp_anisotropy) / miss;
        glow += later * phase_from(wide / (length(vec2(wide, ahead)) + ahead), later_anisotropy(depth)) / wide;
        found = glow < faintest.x ? found : turn == 15 ? WHOLE_SPHERE : 1.45 * angle;
    }
    return found;
}

void main() {
    int index = int(gl_FragCoord.x);
    Lamp lamp = lamp_number(index);
    FogSettings settings = lamps_fog();
    float range = index < lamp_count ? max(length(lamp.offset), 1e-4) : 1e-4;
    Ray ray = ray_to_offset(lamp.offset, normalize(lamp.offset + 1e-9), -range);
#if FORM
    float fog_depth = march_form(settings, ray, 1.0, 0.0).depth;
#else
    float fog_depth = fog_layer_depth(settings.fog, ray.path, settings.start_distance);
#endif
    float haze_depth = fog_layer_depth(settings.haze, ray.path, settings.start_distance), depth = min(fog_depth + haze_depth, 1e4);
    AirPoint at_lamp = air_point(settings, lamp.offset, FULL_PATTERN), level = at_lamp;
    level.field.unevenness = 1.0;
    float density = lamp_leg(settings, lamp, level, level, vec3(0.0, 1.0, 0.0), 0.0).density;
    float halo = halo_in_fog(range, depth, density);
    // A bank may hide the bulb and leave all round it in plain view, so only the level layer spares any work.
    float level_depth = FORM ? min(depth, fog_optical_depth(settings, ray.path).g * (PATTERN ? 0.6 : 1.0)) : depth;
    float far_share = smoothstep(far_depths.x, far_depths.y, level_depth) * smoothstep(0.04, 0.06, halo / range);
    far_share *= MODELS ? 1.0 - lamp.shadow_strength : 1.0;

    float brightness = max(max(lamp.light.r, lamp.light.g), max(lamp.light.b, STREET_LAMP)), left = exp(-level_depth);
    float thickest = max(max(density, depth / range), settings.fog.density + settings.haze.density);
    float later = later_orders(depth, exp(-depth)) * min(4.0 * lamp.sphere_share, 1.0) * (1.0 - far_share);
    vec2 strengths = lamp.in_fog * brightness * thickest * vec2(left, later);
    // Its beam may light a bank anywhere.
    float angle = VOLUMES && far_share < 1.0 ? WHOLE_SPHERE : glow_angle(range, depth, halo, strengths.x, strengths.y);
    float reach = min(sqrt(brightness * PALE_GROUND * exp(-0.6 * level_depth) / faintest.y), lamp.reach);
    air_out = vec4(fog_depth, haze_depth, at_lamp.field.above, at_lamp.field.unevenness);
    reach_out = vec4(angle, halo, far_share, reach);
}
