// The ranges between which trees are marched, and not drawn one by one.
struct Canopy {
    float from;  // m
    float until;
    vec2 first_cell;  // the tile's, in the whole picture
    float cell_angle; // radians from a cell's middle to past its corners
};

uniform Canopy canopy;

const float CANOPY_CELL = 4.0; // px

// Each pixel hands over at a range of its own, so that no ring shows.
float canopy_start(float dither) {
    return canopy.from * (0.78 + 0.2 * dither);
}
