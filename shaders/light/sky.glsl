// The sky, before the air.
// Switches: LIT PHYSICAL_SKY NIGHT SKY_PICTURE PLAIN_SKY
#include "light/night.glsl"
#include "light/physical_sky.glsl"
#include "light/sky_picture.glsl"
#include "style.glsl"

struct Daylight {
    vec3 sun_direction;
    vec3 key_direction; // toward what casts the shadows: the sun or, in a lit night, the moon
    vec3 sunlight; // what white ground sends back when it faces that
    vec3 skylight; // and when it is open to the whole sky
    vec3 uplight;  // and what a sea of picked fog adds to an upright face
    vec3 disc;
    vec3 zenith;
    vec3 horizon;
    vec3 flush;    // added round the sun: low in a painted sky, and to the clouds of any
    vec3 cloud;
    float cloud_cover; // -1 is clear and 1 overcast
};

uniform Daylight daylight;
uniform SkyGradient sky_gradient;
uniform SoftSky soft_sky;
uniform sampler2D cloud_map;

const float SUN_RADIUS = 0.007; // radians; half again the real one, so that it reads in a small window

float apart_from_sun2(vec3 direction) {
    vec3 apart = direction - daylight.sun_direction;
    return dot(apart, apart);
}

// What sky_color comes to at and below the horizon.
vec3 backdrop_color(vec3 direction) {
    if (SKY_PICTURE) {
        return pictured_sky(direction);
    }
    if (PHYSICAL_SKY) {
        return physical_sky_color(vec3(direction.x, min(direction.y, 0.0), direction.z));
    }
    return daylight.horizon + (LIT ? vec3(0.0) : daylight.flush / (1.0 + 7.0 * apart_from_sun2(direction)));
}

// Cirrus on a gently curved sheet, drawn out by the wind.
float cloud_share(vec3 direction, float up) {
    vec2 sheet = mat2(0.035, 0.06, -0.02, 0.1) * direction.xz / (up + 0.1);
    float wisps = textureLod(cloud_map, sheet, 0.0).r - 128.0 / 255.0;
    float cloud = clamp(wisps * 2.0 + daylight.cloud_cover, 0.0, 1.0);
    return cloud * cloud * up / (up + 0.06);
}

float sun_disc(float apart2) {
    float off_centre = apart2 / (SUN_RADIUS * SUN_RADIUS);
    if (LIT) { // It is as bright as the real one, so its edge must fall steeply to look smooth.
        return exp(-6.0 * off_centre * off_centre) + 3e-4 / (1.0 + 0.45 * off_centre);
    }
    return 2.5 * clamp(1.5 - 1.5 * off_centre, 0.0, 1.0) + 1.0 / (1.0 + 0.45 * off_centre);
}

// For picked fog. An engine has only the gradient.
vec3 blurred_sky(vec3 direction) {
    return SKY_PICTURE && !PLAIN_SKY ? blurred_picture(direction) : fog_gradient_color(sky_gradient, direction);
}

// For lit fog.
vec3 sky_past_fog(vec3 direction) {
    return SKY_PICTURE && !PLAIN_SKY ? blurred_picture(direction) : fog_soft_sky(soft_sky, direction);
}

// Without the sun and the moon, or any spot as bright.
vec3 open_sky_color(vec3 direction) {
    if (SKY_PICTURE) {
        return min(pictured_sky(direction), 2.0 * blurred_picture(direction));
    }
    float up = max(direction.y, 0.0), low = fog_lowness(direction);
    vec3 flush = daylight.flush * (LIT ? 1.0 : 0.25 + 0.75 * low) / (1.0 + 7.0 * apart_from_sun2(direction));
    vec3 color = PHYSICAL_SKY ? physical_sky_color(direction) : mix(daylight.zenith, daylight.horizon, low);
    if (NIGHT) {
        color += stars(direction);
    }
    if (LIT) {
        color = mix(color, 0.55 * color + daylight.cloud + flush, cloud_share(direction, up));
    } else {
        color = mix(color + flush, daylight.cloud + 1.3 * flush, cloud_share(direction, up));
    }
    return color;
}

vec3 sky_color(vec3 direction) {
    if (SKY_PICTURE) {
        return pictured_sky(direction);
    }
    vec3 bodies = daylight.disc * sun_disc(apart_from_sun2(direction)) + (NIGHT ? moon(direction, cloud_map) : vec3(0.0));
    return open_sky_color(direction) + (direction.y > 0.0 ? bodies : vec3(0.0));
}
