// Where the land is wooded.
// Switches: ENDLESS
#include "terrain/map.glsl"

// Heights in the units of terrain/zones.py.
struct Altitudes {
    float eye;
    float per_metre;
    float floor;
    float tree_line;
    float snow_line;
};

uniform Altitudes altitudes;

const float BYTE_ZERO = 128.0 / 255.0;

float ramp(float value, float sharpness) {
    return clamp(value * sharpness + 0.5, 0.0, 1.0);
}

float true_altitude_of(vec3 offset) {
    return altitudes.eye + offset.y * altitudes.per_metre;
}

float altitude_of(vec3 offset) {
    return max(true_altitude_of(offset), altitudes.floor);
}

// Above 0 in the woods, but for their patches. terrain/woods.py maps them by the same rule.
float wooded(vec4 baked, float altitude) {
    vec2 lean = baked.xy * 2.0 - 2.0 * BYTE_ZERO;
    float steep = dot(lean, lean);
    return min(altitudes.tree_line - altitude + 0.5 * (1.0 - baked.z - 0.45 * steep), 0.8 * steep + 0.25 * altitude - 0.08);
}

// On a file's plains, patches of woods would repeat like wallpaper. Broad waves turn them inside out, and swell or sink them.
float unrepeated(float patches, vec2 place) {
    vec2 waves = abs(fract(place * mat2(5.3, 3.1, -2.3, 6.7) + 0.35 * patches) - 0.5) - 0.25;
    return ENDLESS ? patches : patches * clamp(9.0 * (waves.x + 0.6 * waves.y), -1.0, 1.0) + 0.7 * (waves.y - 0.6 * waves.x);
}
