shader_type sky;

#include "fog.gdshaderinc"

const vec3 ZENITH_COLOR = $zenith; // linear light
const vec3 HORIZON_COLOR = $horizon;

void sky() {
    float up = max(EYEDIR.y, 0.0);
    vec3 clear_sky = mix(ZENITH_COLOR, HORIZON_COLOR, 1.0 / (1.0 + 3.0 * up + 22.0 * up * up));
    COLOR = apply_fog_to_sky(clear_sky, POSITION, EYEDIR);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    COLOR = fogviewer_to_srgb(COLOR);
#endif
}
