// What is the same for every pixel of a lamp's rectangle. rect.vert works it out, and hands it on packed.
#include "lamps/medium.glsl"
#include "lamps/scattering.glsl"

struct Prepared {
    Lamp lamp;
    Sighting sighting;
    Spread spread;
    AirPoint at_lamp;
    AirPoint at_eye;
    float later_lobe;   // see glow.frag
    float streak_angle; // radians to each side of its reflection
};

// A lamp has a streak if the reach of its light on surfaces is over this share of its distance.
const float LEAST_STREAK = 0.05;

const int PREPARED_VECTORS = 12;

vec4 packed_point(AirPoint point) {
    return vec4(point.haze_above, point.thinning, point.outdoors);
}

AirPoint unpacked_point(vec4 texel, float above, float unevenness) {
    return AirPoint(Field(above, unevenness, 0.0), texel.x, texel.yz, INDOORS ? texel.w : 1.0);
}
