// As passes/denoise.frag, for the glow buffer.
#include "lamps/glow_buffer.glsl"

uniform float neighbour_weight;
layout(location = 0) out vec4 glow_out;

void main() {
    ivec2 middle = ivec2(gl_FragCoord.xy);
    float range = texelFetch(glow_layer, middle, 0).w;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 9; tap++) {
        ivec2 side = ivec2(tap % 3, tap / 3) - 1;
        sum += glow_tap(middle + side, range, (side.x == 0 ? 1.0 : neighbour_weight) * (side.y == 0 ? 1.0 : neighbour_weight));
    }
    glow_out = vec4(sum.rgb / sum.w, range);
}
