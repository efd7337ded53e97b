// In the place of form/volume_table.glsl.
#include "form/density.glsl"

uniform float volume_count;

vec4 volume_ball(int row) {
    FogviewerBank bank = fogviewer_bank(row);
    vec3 centre = offset_of(bank.position);
    return vec4(centre, 0.26 * dot(bank.size, bank.size) + 1e-6 * dot(centre, centre));
}

Volume volume_number(int row) {
    FogviewerBank bank = fogviewer_bank(row);
    vec3 size = max(bank.size, vec3(0.01));
    float carving = 0.9 * now.billows / (now.billows + 0.15 * bank.softness * min(min(size.x, size.y), size.z) + 1e-9);
    vec2 east = vec2(cos(radians(bank.heading)), sin(radians(bank.heading)));
    return Volume(offset_of(bank.position), 2.0 / size, east, bank.density, bank.softness, carving, bank.box > 0.5);
}
