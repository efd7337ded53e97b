// Switches: ENDLESS
#include "air/end.glsl"
#include "light/near_shadow.glsl"
#include "terrain/map.glsl"

struct LandShadow {
    vec2 to_sun; // texture coordinates per metre, over the ground
    float sun_slope;
    float penumbra; // m of height over which a shadow fades
};

uniform LandShadow land_shadow;
uniform sampler2D shadow_map; // m; whatever is above this is sunlit

// Its shadows are `softer` by so many metres of height.
float sunlight_past_land(vec3 offset, float softer) {
    vec2 place = map_place(offset);
    float height = eye.y + offset.y;
    if (!ENDLESS) {
        // Off the map, follow the sun's ray back to where it left the map.
        vec2 to_middle = (0.5 - place) / land_shadow.to_sun;
        vec2 across = abs(0.5 / land_shadow.to_sun);
        float back = max(max(to_middle.x - across.x, to_middle.y - across.y), 0.0);
        place += back * land_shadow.to_sun;
        height += back < min(to_middle.x + across.x, to_middle.y + across.y) ? back * land_shadow.sun_slope : 1e18;
    }
    float over = height - textureLod(shadow_map, place, 0.0).r + 0.5 * softer;
    return clamp((over + land_shadow.penumbra) / (land_shadow.penumbra + softer), 0.0, 1.0);
}

// The share of the sun that reaches a point. Shadows in the air end where things do.
float sunlight_in_air(vec3 offset, float softer) {
    float sunlit = sunlight_past_land(offset, softer) * sunlight_past_things(offset, vec3(0.0), false);
    return END ? mix(sunlit, 1.0, faded_at(length(offset))) : sunlit;
}

float sunlight_on(vec3 offset, vec3 normal, bool is_ground) {
    // A coarse mesh dips in and out of the shadow, so go by the true ground's height there.
    return (is_ground ? land_texel(offset, length(offset)).w : sunlight_past_land(offset, 0.0)) * sunlight_past_things(offset, normal, FILTERED_SHADOWS);
}
