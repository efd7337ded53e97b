shader_type spatial;

#include "fog.gdshaderinc"

uniform vec3 albedo : source_color = vec3(0.3, 0.36, 0.24);

void fragment() {
    ALBEDO = albedo;
    // Writing FOG replaces the environment's own fog on this material. With blend_add, use fogviewer_for_additive.
    vec3 place = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
    FOG = fog_for_spatial(fogviewer_eye(INV_VIEW_MATRIX, PROJECTION_MATRIX, place), place);
}
