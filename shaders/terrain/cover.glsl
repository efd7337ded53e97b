// What grows and lies on each kind of land.
// Switches: LANDSCAPE

struct Cover {
    vec3 meadow; // albedos, in linear light
    vec3 forest;
    vec3 upland;
    vec3 rock;
    vec3 scree;
    float bare_slope; // squared sine of the slope at which soil gives way to rock, at the lowest ground
    float stoniness;  // added to that of level soil
    bool is_rocky;    // enough to pay for joints in its rock
    bool is_banded;   // in beds of different colours
};

const Cover ALPINE = Cover(
    vec3(0.100, 0.125, 0.048), vec3(0.026, 0.046, 0.020), vec3(0.150, 0.125, 0.058), vec3(0.135, 0.122, 0.115),
    vec3(0.215, 0.200, 0.185), 0.68, -0.1, true, false);

const Cover HILLS = Cover(
    vec3(0.125, 0.142, 0.056), vec3(0.032, 0.058, 0.020), vec3(0.168, 0.155, 0.066), vec3(0.184, 0.162, 0.125),
    vec3(0.220, 0.195, 0.150), 1.0, -0.25, false, false);

const Cover CANYON = Cover(
    vec3(0.245, 0.175, 0.105), vec3(0.070, 0.078, 0.038), vec3(0.270, 0.190, 0.115), vec3(0.330, 0.175, 0.100),
    vec3(0.290, 0.185, 0.120), 0.56, 0.3, true, true);

const Cover cover = LANDSCAPE;
