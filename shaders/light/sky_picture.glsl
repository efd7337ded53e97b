// An equirectangular picture in the place of the sky. See fogviewer/sky.
#include "camera/eye.glsl"

struct SkyPicture {
    vec2 heading; // east and south, of its middle
    float white;  // the light of a texel of 1
    float gain;   // When the fog is lit, the sky's strength shows.
};

uniform SkyPicture sky_picture;
uniform sampler2D sky_map;         // sRGB, to be divided by the fourth channel
uniform sampler2D blurred_sky_map; // a disc

// To its right, and behind it.
vec2 across_picture(vec3 direction) {
    vec2 ahead = sky_picture.heading;
    return vec2(dot(direction.xz, vec2(-ahead.y, ahead.x)), -dot(direction.xz, ahead));
}

vec3 pictured_sky(vec3 direction) {
    vec2 level = across_picture(direction);
    vec2 angles = vec2(atan(level.x, 1e-20 - level.y), -2.0 * atan(direction.y, length(level)));
    vec4 texel = textureLod(sky_map, 0.5 + angles / 6.2831853, 0.0);
    return texel.rgb * (sky_picture.gain * sky_picture.white / texel.a);
}

// Below the horizon it is as on it.
vec3 blurred_picture(vec3 direction) {
    vec2 level = across_picture(direction);
    vec2 place = level * inversesqrt(dot(level, level) + 1e-12) * (1.0 - sqrt(max(direction.y, 0.0)));
    return sky_picture.gain * textureLod(blurred_sky_map, 0.5 + place * (0.5 - 0.5 / 96.0), 0.0).rgb;
}
