// The ranges between which trees are marched, and not drawn one by one.
struct Canopy {
    float from;  // m
    float until;
    float hiding;     // In a preview, fog hides all past one over this many metres at the eye's height,
    float thinning;   // and this is its falloff.
    int most_steps;
    vec2 first_cell;  // the tile's, in the whole picture
    float cell_angle; // radians from a cell's middle to past its corners
};

uniform Canopy canopy;

const float CANOPY_CELL = 4.0; // px

// How far along a direction a tree could show.
float canopy_end(vec3 direction) {
    float rise = max(canopy.thinning * direction.y, 1e-6), left = 1.0 - rise / max(canopy.hiding, 1e-12);
    return left > 0.0 ? min(-log(left) / rise, canopy.until) : canopy.until;
}

// Each pixel hands over at a range of its own, so that no ring shows.
float canopy_start(float dither) {
    return canopy.from * (0.78 + 0.2 * dither);
}
