// What is the same for every pixel of a lamp's rectangle. rect.vert works it out, and hands it on packed.
// Switches: LAMP_PART
#include "lamps/medium.glsl"
#include "lamps/scattering.glsl"

// The values of LAMP_PART: what the rectangle draws.
const int ON_SURFACES = 0, BULB = 1, IN_FOG = 2, MIRRORED = 3, FAR_FIELD = 4;

struct Prepared {
    Lamp lamp;
    Sighting sighting;
    Spread spread;
    AirPoint at_lamp;
    AirPoint at_eye;
    float later_lobe;   // see sweep.glsl
    float streak_angle; // radians to each side of its reflection
    float mirrored;     // the share of it that water shows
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
