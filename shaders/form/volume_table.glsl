// Switches: PATTERN
#include "form/density.glsl"

uniform float volume_count;
uniform sampler2D volume_table; // a row for each, as render/form.py writes it

// Its centre, and the square of the radius of a ball round it.
vec4 volume_ball(int row) {
    return texelFetch(volume_table, ivec2(0, row), 0);
}

Volume volume_number(int row) {
    vec4 size = texelFetch(volume_table, ivec2(1, row), 0);
    vec4 rest = texelFetch(volume_table, ivec2(2, row), 0);
    return Volume(volume_ball(row).xyz, size.xyz, rest.xy, size.w, rest.z, PATTERN ? abs(rest.w) - 1.0 : 0.0, rest.w < 0.0);
}
