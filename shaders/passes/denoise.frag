// Takes the grain out of the air buffer: a blur of three by three texels that does not cross an edge in range.
#include "air/write_buffer.glsl"

uniform float neighbour_weight; // of a texel beside the middle one, which has 1

void main() {
    ivec2 middle = ivec2(gl_FragCoord.xy);
    AirTexel own = air_texel(middle);
    float range = FORM ? own.ranges.x : own.shading.w;
    AirSum sum = NO_AIR;
    for (int tap = 0; tap < 9; tap++) {
        ivec2 side = ivec2(tap % 3, tap / 3) - 1;
        AirTexel texel = air_texel(middle + side);
        float weight = (side.x == 0 ? 1.0 : neighbour_weight) * (side.y == 0 ? 1.0 : neighbour_weight);
        add_texel(sum, texel, weight * range_weight(range_mismatch(texel, range)));
    }
    write_air(mean_of(sum));
}
