#include "air/buffer.glsl"

layout(location = 0) out vec4 shading_out;
#if FORM
layout(location = 1) out vec4 ranges_out;
#endif
#if FORM && LIT
layout(location = 2) out vec4 layer_out;
#endif

void write_air(AirTexel texel) {
    shading_out = texel.shading;
#if FORM
    ranges_out = texel.ranges;
#endif
#if FORM && LIT
    layer_out = texel.layer;
#endif
}
