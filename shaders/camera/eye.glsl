uniform vec3 eye;
uniform float log2_pixel_angle;
uniform float sample_phase; // from 0 to 1, and different for each sample of a picture
uniform float sample_spacing; // between those phases; 0 in a picture of one sample
uniform int sample_number;

// How wide a pixel is at some distance, for choosing a mipmap. Its length on the ground would blur every distant slope.
// A float's bits are its logarithm, near enough.
float log2_pixel_width(float range) {
    return float(floatBitsToInt(range)) / 8388608.0 - 126.96 + log2_pixel_angle;
}
