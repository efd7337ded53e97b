// Which pixel's ray a texel of the air buffer, or of the lamps' glow, stands for.
#include "air/buffer.glsl"
#include "passes/pixel_ray.glsl"

uniform sampler2D blue_noise;
uniform bool interleaved;
uniform ivec2 noise_corner; // texels from the whole picture's top left

const float EDGE = 0.4; // doublings of range within a cell that mean that it has two things in it

// Where a cell has an edge in it, texels take its nearest and its farthest pixel in turn, like the squares of a
// chessboard. Both sides of a leaf then have a texel nearby.
ivec2 pixel_to_march(ivec2 texel, bool wants_farthest) {
    ivec2 last = textureSize(light_layer, 0) - 1;
    ivec2 chosen = min(ivec2((vec2(texel) + air_offset) * air_step), last);
    float sense = wants_farthest ? 1.0 : -1.0;
    float best = sense * log2_range(texelFetch(light_layer, chosen, 0).w) + EDGE;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 pixel = min(ivec2((vec2(texel) + 0.25 + 0.5 * vec2(corner & 1, corner >> 1)) * air_step), last);
        float score = sense * log2_range(texelFetch(light_layer, pixel, 0).w);
        chosen = score > best ? pixel : chosen;
        best = max(best, score);
    }
    return chosen;
}

// From 0 to 1. The nine texels that denoising averages each take a ninth of that range, so their grain cancels.
float noise_at(ivec2 texel) {
    float blue = texelFetch(blue_noise, texel & 127, 0).r;
    vec2 place = mod(vec2(texel) + 0.5, 3.0) - 0.5;
    float ninth = 3.0 * mod(place.x + place.y + 0.5, 3.0) + mod(place.x + 2.0 * place.y + 0.5, 3.0) - 2.0;
    return interleaved ? (ninth + blue) / 9.0 : blue;
}

struct Cell {
    ivec2 pixel;
    float signed_range;
    float jitter; // from 0 to 1
};

Cell this_cell() {
    ivec2 texel = ivec2(gl_FragCoord.xy), in_picture = texel + noise_corner;
    // The parity of the sample's last four bits. By its last alone, a near ray would meet only half of the phases.
    int turn = sample_number ^ sample_number >> 2;
    ivec2 pixel = pixel_to_march(texel, ((in_picture.x ^ in_picture.y ^ turn ^ turn >> 1) & 1) == 0);
    return Cell(pixel, texelFetch(light_layer, pixel, 0).w, fract(sample_phase + noise_at(in_picture)));
}
