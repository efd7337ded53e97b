shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled, shadows_disabled;

#include "fog.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform sampler2D depths : hint_depth_texture, filter_nearest;
uniform bool screen_is_tone_mapped;

void vertex() {
    POSITION = vec4(VERTEX.xy, 0.5, 1.0);
}

void fragment() {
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
    FogviewerAir air;
    if (is_sky) {
        air = fogviewer_air_to_sky(fogviewer_settings(), eye, direction);
    } else {
        air = fogviewer_air(fogviewer_settings(), eye, place);
    }
    ALBEDO = fogviewer_through(air, color);
    ALPHA = 1.0;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    ALBEDO = fogviewer_to_srgb(ALBEDO);
    if (screen_is_tone_mapped) { // It must not be tone mapped again, so only the fog is drawn, over it.
        vec3 fog = fogviewer_to_srgb(air.scattered / max(1.0 - air.transmittance, vec3(1e-6)));
        vec3 apart = fog - fogviewer_to_srgb(color);
        float share = dot(ALBEDO - fog + apart, apart) + 1e-4 * (1.0 - air.transmittance.g);
        ALPHA = clamp(share / (dot(apart, apart) + 1e-4), 0.0, 1.0);
        ALBEDO = fog;
    }
#endif
}
