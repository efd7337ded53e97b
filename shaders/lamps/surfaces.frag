// The light that surfaces send back of one lamp's, after the fog has dimmed and spread it.
// Switches: GLOSS
#include "camera/hit.glsl"
#include "lamps/rect.glsl"
#include "lamps/shadow.glsl"
#include "light/surface.glsl"
#include "water/fresnel.glsl"

uniform sampler2D albedo_layer;
uniform sampler2D normal_layer;

const float WATER_ROUGHNESS = 0.05;

// GGX for two roughnesses, times the cosine of the light's angle to the normal.
vec2 gloss(vec3 normal, vec3 to_lamp, vec3 from_eye, vec2 roughness) {
    vec3 half_way = normalize(to_lamp - from_eye);
    float lit = max(dot(normal, to_lamp), 0.0), seen = max(-dot(normal, from_eye), 1e-3);
    vec2 square = roughness * roughness, off_peak = dot(normal, half_way) * dot(normal, half_way) * (square - 1.0) + 1.0;
    return fresnel(from_eye, half_way) * lit * square / (2.0 * PI * off_peak * off_peak * mix(vec2(2.0 * lit * seen), vec2(lit + seen), roughness));
}

void main() {
    Prepared own = this_lamp();
    Lamp lamp = own.lamp;
    Sighting sighting = own.sighting;
    FogSettings settings = lamps_fog();
    vec4 normal = at_pixel(normal_layer);
    Hit hit = hit_at_range(normal.w);
    Surface surface = surface_from_layers(at_pixel(albedo_layer), normal);
    vec3 from_lamp = hit.offset - lamp.offset;
    float apart2 = dot(from_lamp, from_lamp) + 1e-8, apart = sqrt(apart2);
    vec3 way = from_lamp / apart;

    AirPoint there = air_point(settings, hit.offset, COARSE_PATTERN);
    float depth = lamp_leg(settings, lamp, own.at_lamp, there, way, apart).depth;
    float left = exp(-depth), cosine = dot(way, lamp.axis), facing = -dot(way, surface.normal);
    // Most of what the fog scatters goes on the same way, and arrives from a wider part of the sky.
    float turned = (1.0 - lamp_anisotropy) * depth;
    float softly_facing = mix(0.25 * (1.0 + facing) * (1.0 + facing), max(facing, 0.0), 1.0 / (1.3 + turned));
    float scattered = 1.15 * (1.0 - left) / (1.0 + 0.02 * turned * depth) * spread_share(own.spread, cosine);
    float unshadowed = lamplight_on(lamp, from_lamp, surface.normal), direct = left * beam_share(lamp, cosine) * unshadowed;
    scattered *= MODELS ? unshadowed : 0.5 + 0.5 * unshadowed;

    float out_of_reach = apart2 / (sighting.surface_reach * sighting.surface_reach);
    float window = max(1.0 - out_of_reach * out_of_reach, 0.0);
    vec3 sent = surface.albedo * (window * (direct * max(facing, 0.0) + scattered * softly_facing * surface.open_sky) / PI);
    if (GLOSS && (surface.standing == ON_WATER || surface.standing == ON_ROAD)) {
        float roughness = surface.standing == ON_WATER ? WATER_ROUGHNESS : road_roughness(surface.albedo);
        float aside = distance(normalize(hit.direction.xz), normalize(lamp.offset.xz + 1e-9)) / own.streak_angle;
        float strong = clamp(sighting.surface_reach / (LEAST_STREAK * length(lamp.offset)) - 1.0, 0.0, 1.0);
        // A road mirrors the halo round the lamp too, as a wider streak. For water, glow.frag does that.
        vec2 mirrored = gloss(surface.normal, -way, hit.direction, roughness + vec2(0.0, 0.2));
        float unmasked = smoothstep(0.0, 1.6 * WATER_ROUGHNESS, -hit.direction.y); // At a glance, each ripple hides the next.
        sent += max(window, strong * (1.0 - smoothstep(0.4, 1.0, aside))) * dot(mirrored, surface.standing == ON_WATER ? vec2(direct * own.mirrored * unmasked, 0.0) : vec2(direct, scattered));
    }
    vec3 light = surface.standing == UNLIT ? vec3(0.0) : lamp.light * sent / max(apart2, lamp.size * lamp.size);
    added = vec4(light, (light.r + light.g + light.b) * apart); // The last is for composite.frag's lamplight_here.
}
