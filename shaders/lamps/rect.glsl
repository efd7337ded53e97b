// The lamp whose rectangle this pixel is in.
#include "lamps/prepared.glsl"

flat in vec4 prepared[PREPARED_VECTORS];
layout(location = 0) out vec4 added; // to what the target holds

Prepared this_lamp() {
    Sighting sighting = sighting_from(prepared[6], prepared[7]);
    return Prepared(
        lamp_from(prepared[0], prepared[1], prepared[2], prepared[3], prepared[4], prepared[5]),
        sighting,
        Spread(prepared[8].x, prepared[8].y, prepared[8].z, prepared[8].w),
        unpacked_point(prepared[9], sighting.above, sighting.unevenness),
        unpacked_point(prepared[10], prepared[11].x, 1.0),
        prepared[11].y,
        prepared[11].z,
        prepared[11].w);
}
