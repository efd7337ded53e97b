shader_type spatial;

#include "fog.gdshaderinc"

uniform vec3 albedo : source_color = vec3(0.3, 0.36, 0.24);

void fragment() {
    ALBEDO = albedo;
    // Writing FOG replaces the environment's own fog on this material.
    FOG = fog_for_spatial(INV_VIEW_MATRIX[3].xyz, (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz);
}
