// In the place of terrain/ground.glsl.

struct Ground {
    float cell; // m
};

uniform Ground ground;

float ground_under(vec3 offset) {
    vec3 first = offset_of(now.ground_low), last = offset_of(now.ground_high);
    return eye.y + mix(first.y, last.y, fogviewer_ground((offset.xz - first.xz) / (last.xz - first.xz)));
}
