#include "fog.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform sampler2D depths : hint_depth_texture, filter_nearest;
uniform bool screen_is_tone_mapped;
uniform sampler2D clear_sky : source_color, filter_linear, repeat_disable; // what things fade into,
uniform vec4 clear_sky_eye; // and the place that it was drawn from, with 1 if it was

#ifdef OVER_GLASS
uniform float clearness;
#else
void vertex() {
    POSITION = vec4(VERTEX.xy, 0.5, 1.0);
}
#endif

void fragment() {
    if (textureSize(depths, 0).x <= 4) { // A ReflectionProbe has no copy of its picture, and is given this blank.
        discard;
    }
    vec3 color = textureLod(screen, SCREEN_UV, 0.0).rgb;
    float depth = textureLod(depths, SCREEN_UV, 0.0).r;
    bool is_sky = depth == 0.0;
    depth = is_sky ? 0.5 : depth;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    color = fogviewer_from_srgb(color);
    depth = 2.0 * depth - 1.0;
#endif
    vec4 found = INV_PROJECTION_MATRIX * vec4(2.0 * SCREEN_UV - 1.0, depth, 1.0);
    vec3 in_view = found.xyz / found.w;
    vec3 place = (INV_VIEW_MATRIX * vec4(in_view, 1.0)).xyz;
    vec3 eye = fogviewer_eye(INV_VIEW_MATRIX, PROJECTION_MATRIX, place);
    vec3 direction = mat3(INV_VIEW_MATRIX) * (PROJECTION_MATRIX[3].w > 0.5 ? vec3(0.0, 0.0, -1.0) : in_view);
    FogviewerSettings settings = fogviewer_settings();
    vec3 sky = vec3(0.0);
#ifdef FOGVIEWER_ENDS
    sky = fogviewer_sky(settings, direction);
    if (clear_sky_eye.w > 0.0 && distance(clear_sky_eye.xyz, INV_VIEW_MATRIX[3].xyz) < 0.2) {
        sky = textureLod(clear_sky, SCREEN_UV, 0.0).rgb;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
        sky = fogviewer_from_srgb(sky);
#endif
    }
#endif
    FogviewerAir air = fogviewer_air_of_pixel(settings, eye, is_sky ? direction : place, is_sky, sky, FRAGCOORD.xy);
    ALBEDO = fogviewer_through(air, color);
    ALPHA = 1.0;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    ALBEDO = fogviewer_to_srgb(ALBEDO);
    color = fogviewer_to_srgb(color);
    bool blends = screen_is_tone_mapped; // It must not be tone mapped again.
#else
    bool blends = false;
#endif
#ifdef OVER_GLASS
    blends = true;
#endif
    if (blends) { // Only the fog is drawn, with the opacity that gives the same picture.
        vec3 fogged = ALBEDO;
        vec3 fog = air.scattered / max(1.0 - air.transmittance, vec3(1e-6));
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
        fog = fogviewer_to_srgb(fog);
#endif
        float share = dot(fogged - color, fog - color) + 1e-4 * (1.0 - air.transmittance.g);
        ALPHA = clamp(share / (dot(fog - color, fog - color) + 1e-4), 0.0, 1.0);
        ALBEDO = fog;
#ifdef OVER_GLASS
        ALBEDO = max(color + (fogged - color) / max(ALPHA, 1e-3), vec3(0.0));
        ALPHA *= clearness;
#endif
    }
}
