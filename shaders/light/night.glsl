// The moon and the stars.

struct Night {
    vec3 moon_direction;
    vec3 sun_direction;
    vec3 moon;
    float stars;
    float pixel; // radians
};

uniform Night night;

const float MOON_RADIUS = 0.009; // radians; twice the real one, as it seems to the eye
const float STAR_CELLS = 60.0;   // to a radian; a cell has at most one star

vec3 moon(vec3 direction, sampler2D blotches) {
    vec3 apart = (direction - night.moon_direction) / MOON_RADIUS;
    float off_centre = dot(apart, apart);
    vec2 face = vec2(dot(apart.xz, normalize(vec2(-night.moon_direction.z, night.moon_direction.x) + 1e-9)), apart.y);
    float seas = smoothstep(0.42, 0.58, textureLod(blotches, 0.31 + 0.11 * face, 0.0).r);
    float disc = clamp((1.0 - sqrt(off_centre)) * MOON_RADIUS / night.pixel + 0.5, 0.0, 1.0);
    float facing = -dot(night.moon_direction, night.sun_direction); // 1 when it is full
    disc *= smoothstep(-0.14, 0.0, dot(apart, night.sun_direction) + facing * sqrt(max(1.0 - off_centre, 0.0)));
    return night.moon * (disc * (1.0 - 0.7 * seas) + 0.0175 * (1.0 + facing) * (1.0 + facing) / (1.0 + 0.4 * off_centre));
}

vec4 four_random(ivec3 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u + uint(cell.z) * 0xC2B2AE3Du;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    return (vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) + 0.5) / 256.0;
}

vec3 stars(vec3 direction) {
    vec3 cell = floor(direction * STAR_CELLS);
    vec4 random = four_random(ivec3(cell + 128.0));
    vec3 star = normalize(cell + 0.25 + 0.5 * random.xyz);
    // Only a star well inside its own cell can be drawn whole.
    bool inside = all(lessThan(abs(star * STAR_CELLS - cell - 0.5), vec3(0.35)));
    // It has the same light at any resolution, spread over about a pixel.
    float width = clamp(0.6 * night.pixel, 2e-4, 1.2e-3);
    vec3 apart = (direction - star) / width;
    float light = inside ? 1.2e-8 / (random.w + 0.004) * exp(-dot(apart, apart)) / (width * width) : 0.0;
    // The moon's glare drowns them, and low down the clear air itself dims them.
    light *= smoothstep(0.08, 0.6, distance(direction, night.moon_direction)) * smoothstep(0.0, 0.25, direction.y);
    return night.stars * light * mix(vec3(0.75, 0.87, 1.2), vec3(1.15, 1.0, 0.8), random.x);
}
