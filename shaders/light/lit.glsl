// Switches: ENDLESS LIT ANY_FOG NIGHT FORM WATER MODELS
#include "air/air.glsl"
#include "camera/hit.glsl"
#include "light/sky.glsl"
#include "light/sunlight.glsl"
#include "light/surface.glsl"

uniform float reach; // m over the ground to where an endless world stops being drawn
uniform float shadow_softness; // 1 when the light is only the glow of a sun that has set

// Picked fog casts no shade.
vec3 light_in_clear_air(Surface surface, float sun) {
    float facing = dot(surface.normal, daylight.sun_direction);
    // The sky is brighter on the sun's side, and sunlit slopes light those that face them.
    float ambient = surface.open_sky * surface.open_sky * (1.0 + 0.7 * facing);
    float direct = max(facing, 0.0) * sun + 0.06 * (1.0 - surface.open_sky);
    return daylight.skylight * ambient + daylight.sunlight * direct;
}

vec3 light_under_fog(Surface surface, Hit hit, float sun) {
    FogSettings settings = scene_fog();
    FogLight light = fog_light;
#if FORM
    // The layer is as deep as the fog overhead, and deeper or shallower by what more or less lies toward the sun.
    Sunward sunward = toward_sun(settings.fog, hit.offset, light.direction, 0.65, OUTLINES);
    float more = light.scale * light.sun_height * clamp(sunward.depth - sunward.level_depth, -1e3, 1e3);
    vec3 depth = max(depth_at(settings, eye.y + hit.offset.y, sunward.field.above) + more, vec3(0.0));
    light = fog_light_deepened(light, max(depth.g - light.at_ground.g, 0.0));
#else
    FogRay ray = ray_to_offset(hit.offset, hit.direction, hit.range).path;
    vec3 depth = fog_depth_at_end(light, hit.direction.y, real_optical_depth(settings, ray));
#endif
    // Each time that the beam is barely turned, its shadows blur a little more.
    float turns = depth.g / (light.scale * light.sun_height);
    float sharp = (1.0 - shadow_softness) / (1.0 + 0.2 * turns * turns);
    float direct = max(dot(surface.normal, light.direction), 0.0) * mix(1.0, sun, sharp);
    direct += 0.06 * (1.0 - surface.open_sky);
    vec3 ambient = fog_ambient(light, depth, surface.normal.y) * surface.open_sky;
    return ambient + direct * light.sun * fog_sun_left(light, depth);
}

vec3 light_on(Surface surface, Hit hit) {
    float sun = surface.standing == CUT_FACE ? 0.5 : sunlight_on(hit.offset, surface.normal, surface.standing == ON_GROUND);
    vec3 albedo = NIGHT ? mix(surface.albedo, vec3(surface.albedo.g), night.colour_blindness) : surface.albedo;
#if LIT // and not a branch, or a driver might count the fog as read, and light the land again at each edit of it
    return albedo * light_under_fog(surface, hit, sun);
#else
    return albedo * light_in_clear_air(surface, sun);
#endif
}

#if WATER
#include "water/reflection.glsl"
#endif

// What a surface sends toward the eye, before the air.
vec3 lit_color(Surface surface, Hit hit) {
    vec3 color = light_on(surface, hit), beyond = backdrop_color(hit.direction);
    color = MODELS && surface.standing == UNLIT ? surface.albedo : color;
#if WATER
    color = surface.standing == ON_WATER ? reflected(surface, hit, color, pixel_dither()) : color;
#endif
#if LIT
    beyond = ANY_FOG ? mix(fog_light.diffuse.ground, fog_soft_sky(soft_sky, hit.direction), fog_skyward(soft_sky, hit.direction)) : beyond;
#endif
    if (ENDLESS) {
        // Melt into the horizon before the triangles run out.
        float out_of_reach = dot(hit.offset.xz, hit.offset.xz) / (reach * reach);
        color = mix(color, beyond, clamp(2.0 * out_of_reach - 0.9, 0.0, 1.0));
    }
    return color;
}
