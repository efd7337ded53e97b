// The light of one lamp that the fog sends along a ray.
//
// A point of the ray is named by the tangent of half its scattering angle. That needs no trigonometry, and steps that
// are even in 1 / (tangent + lobe) follow both the inverse square and the phase function's forward lobe.
#include "lamps/prepared.glsl"
#include "lamps/ray.glsl"
#include "lamps/shadow.glsl"

uniform vec2 glow_steps;    // the least, and the most, for light that is scattered once
uniform float even_jitter;  // If nothing has an edge, all the rays take the same steps, and there is no grain.
uniform float glow_blur;    // radians: a ray stands for a cell so wide, and so never finds the lamp's very middle

const float ENDLESS_RAY = 1e6; // m
const float RIPPLES = 0.04; // radians by which they blur a reflection
const float FULL_STEPS_WITHIN = 25.0; // m

// A ray as a lamp sees it.
struct Passing {
    float nearest; // m along it to where it comes nearest
    vec3 aside;    // m from the lamp to there
    float miss;    // the length of that, but no less than the lamp's size
};

float tangent_at(Passing passing, float range) {
    float beyond = range - passing.nearest, apart = length(vec2(beyond, passing.miss));
    return beyond < 0.0 ? passing.miss / (apart - beyond) : (apart + beyond) / passing.miss;
}

// The tangents between which the ray is in a cone that is narrower than a half sphere. They solve a quadratic.
vec2 within_cone(Lamp lamp, Passing passing, vec3 direction) {
    float along = dot(direction, lamp.axis), across = dot(passing.aside, lamp.axis) / passing.miss, cosine = lamp.outer_cosine;
    float room = along * along + across * across - cosine * cosine, root = across + sqrt(max(room, 0.0));
    vec2 found = vec2((cosine + along) / max(root, 1e-20), cosine > along ? root / (cosine - along) : 1e30);
    return cosine <= 0.0 ? vec2(0.0, 1e30) : room > 0.0 && root > 0.0 ? found : vec2(0.0);
}

// For one candela: the light that is scattered once or, with `later`, all the rest.
float sweep(FogSettings settings, Prepared own, GlowRay ray, bool later, float steps) {
    Lamp lamp = own.lamp;
    Sighting sighting = own.sighting;
    vec3 to_lamp = lamp.offset - ray.origin;
    float range = length(to_lamp), depth = sighting.fog_depth + sighting.haze_depth, nearest = dot(to_lamp, ray.direction);
    float blur = LAMP_PART == MIRRORED ? RIPPLES : glow_blur, size = length(vec3(0.5 * lamp.size, blur * range, later ? sighting.halo_radius : 0.0));
    vec3 aside = ray.direction * nearest - to_lamp;
    Passing passing = Passing(nearest, aside, sqrt(dot(aside, aside) + size * size + 1e-6));

    vec2 tangents = vec2(tangent_at(passing, clamp(settings.start_distance, ray.first, ray.range)), tangent_at(passing, ray.range));
    tangents = later ? tangents : clamp(within_cone(lamp, passing, ray.direction), tangents.x, tangents.y);
    float lobe = later ? own.later_lobe : lobe_of(lamp_anisotropy);
    vec2 ends = 1.0 / (tangents + lobe);
    float stride = max(ends.x - ends.y, 0.0) / max(steps, 1.0), sum = 0.0;

    bool has_edges = FORM || (LAMP_SHADOWS && (MODELS || !later));
    // Only the eye's own rays have been marched through form.
    bool is_guessed = LAMP_PART == MIRRORED || (LAMP_PART == FAR_FIELD && FORM);
    for (float taken = 0.999 * (has_edges || LAMP_PART == FAR_FIELD ? ray.jitter : even_jitter); taken < (stride > 0.0 ? steps : 0.0); taken++) {
        float widened = 1.0 / max(ends.x - taken * stride, ends.y), tangent = max(widened - lobe, tangents.x);
        float square = tangent * tangent, scale = 0.5 * passing.miss / tangent;
        float beyond = scale * (square - 1.0), apart = scale * (square + 1.0), along = max(nearest + beyond, 0.0);
        vec3 from_lamp = aside + ray.direction * beyond, way = from_lamp / apart;
        AirPoint there = air_point(settings, lamp.offset + from_lamp, later ? COARSE_PATTERN : FULL_PATTERN);
        LampLeg leg = lamp_leg(settings, lamp, own.at_lamp, there, VOLUMES ? normalize(from_lamp + 1e-9) : way, apart);
        float path = leg.depth + (is_guessed ? depth * along / range : depth_from_eye(settings, ray.leg, there, along));
        float left = exp(-path), cosine = -beyond / apart, off_axis = dot(way, lamp.axis);
        float sent = later ? later_orders(path, left) * phase(cosine, later_anisotropy(path)) * spread_share(own.spread, off_axis)
                           : left * phase(cosine, lamp_anisotropy) * beam_share(lamp, off_axis);
        sent *= later ? halo_light_in_air(lamp, from_lamp, 0.37 * taken) : lamplight_in_air(lamp, from_lamp);
        sum += leg.density * sent * widened * widened / (1.0 + square);
    }
    return 2.0 * sum * stride / passing.miss;
}

// A lamp that is far off, or deep in the fog, is faint and smooth.
float steps_for(float range, float depth) {
    return max(floor(glow_steps.y * min(sqrt(FULL_STEPS_WITHIN / range), 1.0) * exp(-0.15 * depth) + 0.5), glow_steps.x);
}

// What multiplies a sweep.
vec3 light_past_haze(FogSettings settings, Prepared own) {
    return own.lamp.light * exp((1.0 - settings.haze_tint) * min(own.sighting.haze_depth, 1.0)) * (own.lamp.in_fog * settings.max_opacity);
}
