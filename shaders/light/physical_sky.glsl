// The sky of scene/atmosphere.py, from its table.
#include "lit_fog.glsl"

struct PhysicalSky {
    vec2 sun_bearing; // east and south
    vec2 table_scale; // from 0 to 1, to the centres of the table's first and last texels
    vec3 halo_direction;
    vec3 halo_color;
};

uniform PhysicalSky physical_sky;
uniform sampler2D sky_table; // all but the halo, and then the halo's strength

const float DUST_ANISOTROPY = 0.76;

vec3 physical_sky_color(vec3 direction) {
    float sunward = dot(direction.xz, physical_sky.sun_bearing) * inversesqrt(max(dot(direction.xz, direction.xz), 1e-12));
    vec2 place = sqrt(max(vec2(0.5 - 0.5 * sunward, direction.y), 0.0));
    vec4 texel = textureLod(sky_table, 0.5 + (place - 0.5) * physical_sky.table_scale, 0.0);
    return texel.rgb + texel.a * physical_sky.halo_color * fog_phase(dot(direction, physical_sky.halo_direction), DUST_ANISOTROPY);
}
