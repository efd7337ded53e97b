// Rock from near by: beds that joints break into blocks. They fill space, so no slope can draw them out.
// A place is in the units of the tile of soil, and the pattern repeats every 1,280 of them.

// The whole numbers of a place name its block. Each value is random, round 0.
vec4 block_random(vec3 place) {
    uvec3 block = uvec3(ivec3(floor(place)) & 63);
    uint bits = (block.x + 64u * block.y + 4096u * block.z + 1u) * 0x9E3779B1u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    return vec4((uvec4(bits) >> uvec4(3, 10, 17, 24)) & 127u) / 127.0 - 0.5;
}

// How a block turns the normal, and its tone. `pixel` is a share of a block, under which they fade out.
vec4 block_at(vec3 place, float pixel, out vec4 random) {
    place.y += 0.9 * abs(fract(place.y * (19.0 / 64.0)) - 0.5) + 0.9 * abs(fract(place.y * (27.0 / 64.0)) - 0.5);
    vec4 bed = block_random(vec3(0.0, place.y, 0.0));
    place.xz += 8.0 * bed.xy + 1.4 * bed.zw * fract(place.y);
    random = block_random(place);
    vec3 within = fract(place) - 0.5;
    vec3 edge = max(abs(within) * vec3(9.0, 5.0, 9.0) - vec3(3.5, 1.5, 3.5), 0.0); // They are worn round.
    float width = max(0.05 * (random.x + 0.2), 0.0), blur = pixel + 0.01;
    vec3 gap = clamp((abs(within) - 0.5 + width) / blur + 0.5, 0.0, 1.0) * min(2.0 * width / blur, 1.0);
    float crack = max(max(gap.x, gap.y), gap.z);
    return clamp(1.5 - 3.0 * pixel, 0.0, 1.0) * vec4(0.8 * random.xyz + 0.45 * edge * sign(within), 0.45 * random.w - 0.6 * crack + 0.25 * edge.y * within.y);
}

// Blocks of 6 m, 1.5 m, 50 cm and 15 cm, each within the last. `wander` bends the joints.
// A software renderer runs both sides of a branch. Only a loop that it cannot unroll spares it the sizes that do not show.
vec4 jointed_rock(vec3 place, float wander, float pixel) {
    place = 0.25 * (place * mat3(2.0, 0.6, 1.2, 0.8, 4.0, -0.6, -1.2, 0.6, 2.0) + wander);
    vec4 outer = vec4(0.0), rock = vec4(0.0);
    float scale = 1.0, finest = min(0.5 / pixel, 50.0), weight = 1.15;
    do {
        bool is_largest = scale == 1.0;
        rock += (is_largest ? 0.7 : weight) * block_at(place + 9.0 * outer.xyz, scale * pixel, outer);
        place = 3.0 * place + (is_largest ? place : place.zxy);
        scale *= is_largest ? 4.0 : 3.2;
        weight -= 0.25;
    } while (scale < finest);
    return rock;
}

// Crystals of rock or snow, as small as a pixel can show, from 25 cm down to 8 mm. Each size fades in as the last fades out.
vec4 grit_at(vec3 place, float pixel) {
    float log2_size = max(log2(2.0 * pixel), -9.0);
    place = place * mat3(0.8, 0.8, -0.4, -0.4, 0.8, 0.8, 0.8, -0.4, 0.8) * exp2(-floor(log2_size));
    return mix(block_random(place), block_random(0.5 * place), fract(log2_size)) * clamp(-0.3 * log2_size - 1.2, 0.0, 1.0);
}
