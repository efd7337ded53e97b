// The light of a surface, as far as it does not depend on the fog. With picked fog, that is all of it.
// Switches: LIT WATER MODELS ROAD TREES
#include "camera/hit.glsl"
#include "light/contact_shadow.glsl"
#include "light/rooms.glsl"
#include "light/sky.glsl"
#include "light/sunlight.glsl"
#include "light/under_fog.glsl"
#include "terrain/seam.glsl"
#include "trees/sunlight.glsl"
#include "water/fresnel.glsl"

// How much more of a sky picture's light a wall gets than the mean, if it faces each way.
struct SkySides {
    vec3 east;
    vec3 south;
};

uniform SkySides sky_sides;

const float SEALED = 0.003; // of the sky's light
const float SUNLIT_LAND = 0.2; // the share of a high sun's light that it sends on

struct LitSurface {
    vec3 own_light;
    LightTerms terms; // When the fog is lit, light_under_fog adds the rest from this.
    float farther;    // multiplies the air in front of it, so that what melts away ends as a ray past it would
};

// Picked fog casts no shade.
vec3 light_in_clear_air(Surface surface, float sunlit) {
    float facing = dot(surface.normal, daylight.sun_direction);
    // The sky is brighter on the sun's side.
    float ambient = surface.open_sky * surface.open_sky * (1.0 + 0.7 * facing);
    float direct = max(facing, 0.0) * sunlit + BOUNCED_SUN * (1.0 - surface.open_sky);
    // What is in shade sees sunlit ground and slopes, the more so the higher the sun is and the less sky it sees.
    // Snow is spared most of that, since it is never dark and would lose its blue.
    float sees_land = 0.7 * min(1.0 - surface.normal.y, 1.0) + 0.25 * (1.0 - surface.open_sky);
    direct += SUNLIT_LAND * sees_land * clamp(3.0 * daylight.sun_direction.y - 0.4, 0.0, 1.0) * max(1.0 - direct - 1.2 * surface.albedo.b, 0.0);
    vec3 sides = SKY_PICTURE ? max(1.0 + sky_sides.east * surface.normal.x + sky_sides.south * surface.normal.z, 0.0) : vec3(1.0);
    return daylight.skylight * sides * ambient + daylight.sunlight * direct + daylight.uplight * (1.0 - surface.normal.y);
}

// Picked fog has no tone curve, so sunlit snow needs a shoulder of its own.
vec3 unclipped(vec3 light) {
    const float KNEE = 0.55, ROOM = 0.43;
    vec3 over = max(light - KNEE, 0.0);
    return light - over * over / (over + ROOM);
}

LitSurface lit_surface(Surface surface, Hit hit, vec3 emission) {
    bool is_ground = surface.standing == ON_GROUND || (ROAD && surface.standing == ON_ROAD);
    float sunlit = surface.standing == CUT_FACE ? 0.5 : sunlight_on(hit.offset, surface.normal, is_ground);
    float melted = 0.0;
    if (SURROUNDED && surface.standing == AROUND) {
        is_ground = true;
        // The file's own shadows run on a little way, since they are not those of the surroundings and would end on a line.
        vec4 own = around_texel(hit.offset);
        sunlit = mix(land_texel(folded_at_edge(hit.offset, own).offset, hit.range).w, own.x, own.w);
        melted = WATER ? 0.0 : surroundings_fade(hit.offset);
    }
    if (TREES) {
        sunlit *= sunlight_past_woods(hit.offset, daylight.key_direction);
    }
    float faded = horizon_fade(hit.offset) + (has_air ? 0.0 : melted), gain = 1.0 - faded;
    if (CONTACT_SHADOWS && is_ground) {
        vec2 left = light_past_contacts(hit);
        gain *= left.x;
        sunlit *= left.y;
    }
    if (WATER && surface.standing == ON_WATER) {
        gain *= 1.0 - fresnel(hit.direction, surface.normal);
    }
    if (MODELS && surface.standing == UNLIT) {
        emission += gain * surface.albedo;
        gain = 0.0;
    }
    if (ROOMS) { // A roof dims all the light but the sun's own beam, which has its shadows.
        float indoors = max(skylight_on(hit.offset, surface.normal), 1e-4);
        gain *= indoors;
        // Where the sky finds no way in, a trace of sun is only the shadow's filter reaching round a thin wall.
        sunlit = mix(max(2.5 * sunlit - 1.5, 0.0), sunlit, min(indoors / SEALED, 1.0)) / indoors;
    }
    vec3 own_light = emission;
    if (!SKY_PICTURE || faded > 0.0) {
        own_light += (LIT && has_air ? 0.0 : faded) * backdrop_color(hit.direction);
    }
    if (!LIT) {
        vec3 reflected = surface.albedo * light_in_clear_air(surface, sunlit);
        own_light += gain * (is_ground ? unclipped(reflected) : reflected);
    }
    float facing_sun = max(dot(surface.normal, daylight.key_direction), 0.0);
    return LitSurface(own_light, LightTerms(facing_sun, sunlit, surface.normal.y, gain), 1.0 + melted * melted * melted * melted / (1.05 - melted));
}
