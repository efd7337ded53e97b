// What grows and lies on each kind of land.
// Switches: LANDSCAPE

struct Cover {
    vec3 meadow; // albedos, in linear light
    vec3 forest;
    vec3 upland;
    vec3 rock;
    float tree_line;  // share of the land's height range
    float bare_slope; // squared sine of the slope at which soil gives way to rock, at the lowest ground
    bool strata;
};

const Cover ALPINE = Cover(
    vec3(0.107, 0.144, 0.042), vec3(0.020, 0.041, 0.014), vec3(0.133, 0.133, 0.058), vec3(0.133, 0.133, 0.144),
    0.5, 0.68, false);

const Cover HILLS = Cover(
    vec3(0.133, 0.188, 0.042), vec3(0.024, 0.053, 0.014), vec3(0.184, 0.184, 0.050), vec3(0.184, 0.162, 0.114),
    0.85, 1.0, false);

const Cover CANYON = Cover(
    vec3(0.275, 0.181, 0.084), vec3(0.095, 0.095, 0.033), vec3(0.352, 0.195, 0.089), vec3(0.332, 0.107, 0.045),
    0.1, 0.42, true);

const Cover cover = LANDSCAPE;
