// The sky, and the light that it and the sun put on the ground. All before fog.
// Switches: ENDLESS
#include "map.glsl"
#include "surface.glsl"

struct Daylight {
    vec3 sun_direction;
    vec3 sunlight; // what white ground sends back when it faces the sun
    vec3 skylight; // and when it is open to the whole sky
    vec3 zenith;
    vec3 horizon;
    vec3 flush;    // added low in the sky, round the sun
    float clouds;
};

uniform Daylight daylight;

const float SUN_RADIUS = 0.007; // radians; half again the real one, so that it reads in a small window

vec3 sky_color(vec3 direction) {
    float up = max(direction.y, 0.0);
    float low = 1.0 / (1.0 + 3.0 * up + 22.0 * up * up);
    vec3 apart = direction - daylight.sun_direction;
    float apart2 = dot(apart, apart);
    vec3 flush = daylight.flush * (0.25 + 0.75 * low) / (1.0 + 7.0 * apart2);
    vec3 color = mix(daylight.zenith, daylight.horizon, low) + flush;

    // Cirrus on a gently curved sheet, drawn out by the wind.
    vec2 sheet = mat2(0.035, 0.06, -0.02, 0.1) * direction.xz / (up + 0.1);
    float wisps = textureLod(detail_map, sheet, 0.0).z - BYTE_ZERO;
    float cloud = clamp(2.2 * wisps + 1.3 * daylight.clouds - 0.5, 0.0, 1.0) * min(4.0 * daylight.clouds, 1.0);
    cloud *= cloud * (3.0 - 2.0 * cloud) * up / (up + 0.06);
    color = mix(color, 0.8 * daylight.horizon + 0.05 * daylight.sunlight + 1.3 * flush, cloud);

    float off_centre = apart2 / (SUN_RADIUS * SUN_RADIUS);
    float sun = 3.0 * clamp(3.0 - 2.5 * off_centre, 0.0, 1.0) + 0.5 / (2.0 + 0.5 * off_centre);
    return color + daylight.sunlight * (direction.y > 0.0 ? sun : 0.0);
}

vec3 lit_color(Surface surface, vec3 offset) {
    float facing = max(dot(surface.normal, daylight.sun_direction), 0.0);
    // The sky is brighter on the sun's side, and sunlit slopes light those that face them.
    float sunward = dot(surface.normal.xz, daylight.sun_direction.xz);
    vec3 ambient = daylight.skylight * (surface.open_sky * surface.open_sky * (1.0 + 0.35 * sunward));
    vec3 color = surface.albedo * (ambient + daylight.sunlight * (facing * surface.sunlit + 0.04 * (1.0 - surface.open_sky)));
    if (ENDLESS) {
        // Melt into the horizon before the triangles run out.
        float out_of_reach = dot(offset.xz, offset.xz) / (map.reach * map.reach);
        color = mix(color, daylight.horizon, min(out_of_reach * out_of_reach * 1.5, 1.0));
    }
    return color;
}
