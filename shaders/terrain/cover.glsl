// What grows and lies on each kind of land.
// Switches: LANDSCAPE

struct Cover {
    vec3 meadow; // albedos, in linear light
    vec3 forest;
    vec3 upland;
    vec3 rock;
    float bare_slope; // squared sine of the slope at which soil gives way to rock, at the lowest ground
    bool strata;
};

const Cover ALPINE = Cover(
    vec3(0.107, 0.144, 0.042), vec3(0.020, 0.041, 0.014), vec3(0.133, 0.133, 0.058), vec3(0.133, 0.133, 0.144),
    0.68, false);

const Cover HILLS = Cover(
    vec3(0.133, 0.188, 0.042), vec3(0.024, 0.053, 0.014), vec3(0.184, 0.184, 0.050), vec3(0.184, 0.162, 0.114),
    1.0, false);

const Cover CANYON = Cover(
    vec3(0.230, 0.175, 0.100), vec3(0.075, 0.085, 0.035), vec3(0.250, 0.180, 0.105), vec3(0.330, 0.165, 0.090),
    0.56, true);

const Cover cover = LANDSCAPE;
