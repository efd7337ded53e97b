// The density of fog with form at a point. field.glsl and volumes.glsl give it the scene's values.
#include "fog.glsl"
#include "form/pattern.glsl"

// How the fog departs from a level, even layer.
struct Shape {
    float billows; // m
    float wisps;
    float follow;  // the share of the ground's height that lifts the fog
    Pattern pattern;
};

struct Field {
    float above;      // m above the fog's base, once that has been moved
    float unevenness; // multiplies the density
    float swell;      // from about -0.5 in a trough to 0.5 on a crest
};

// How much of the pattern to read.
const int NO_PATTERN = 0, COARSE_PATTERN = 1, FULL_PATTERN = 2;

// `heights` are the world heights of the point and of the ground under it.
Field shaped_field(FogLayer layer, Shape shape, vec3 offset, vec2 heights, int pattern_lod) {
    // Nothing is thicker than the mist on the ground.
    Field field = Field(heights.x - layer.base_height - shape.follow * min(heights.y, heights.x), 1.0, 0.0);
    if (pattern_lod != NO_PATTERN) {
        vec2 found = pattern_at(shape.pattern, offset, field.above, pattern_lod == FULL_PATTERN);
        field.swell = found.x;
        field.above -= shape.billows * field.swell;
        field.unevenness = mix(1.0, found.y, shape.wisps);
    }
    return field;
}

// A layer's density some metres above its base, as a share of its density there.
float thinning_at(FogLayer layer, float above) {
    return exp(min(-layer.falloff * above, layer.constant_below_base ? 0.0 : 40.0));
}

// The mean of thinning_at between two heights.
float mean_thinning(FogLayer layer, vec2 above, vec2 thinning) {
    vec2 rise = layer.falloff * above;
    vec2 sunk = layer.constant_below_base ? min(rise, 0.0) : vec2(0.0);
    float mean = (thinning.x - thinning.y + (sunk.y - sunk.x)) / (rise.y - rise.x);
    return abs(rise.y - rise.x) > 0.02 && min(thinning.x, thinning.y) < 1e17 ? mean : 0.5 * (thinning.x + thinning.y);
}

struct Volume {
    vec3 centre;    // m from the eye
    vec3 per_metre; // from its own axes to a unit ball or cube
    vec2 east;      // its own x axis
    float density;
    float softness;
    float carving; // the share of its soft edge that a trough of the billows takes away
    bool box;
};

vec3 in_volume(Volume volume, vec3 way) {
    return vec3(dot(way.xz, volume.east), way.y, way.z * volume.east.x - way.x * volume.east.y) * volume.per_metre;
}

// How far before and after `nearest` a ray enters and leaves a ball or a cube of this radius. They are in the wrong order
// if it misses. `nearest` is the ray's point that is nearest to the centre, which keeps this exact from far away.
vec2 chord(vec3 nearest, vec3 way, float radius, bool box) {
    vec3 per_way = 1.0 / mix(way, vec3(1e-20), lessThan(abs(way), vec3(1e-20)));
    vec3 low = -nearest * per_way - radius * abs(per_way), high = -nearest * per_way + radius * abs(per_way);
    float room = (radius * radius - dot(nearest, nearest)) / dot(way, way);
    float half_chord = room > 0.0 ? sqrt(room) : -1.0;
    return box ? vec2(max(max(low.x, low.y), low.z), min(min(high.x, high.y), high.z)) : vec2(-half_chord, half_chord);
}

// The share of its density that a volume has at a point inside it.
float filling(Volume volume, vec3 point, float swell) {
    if (volume.softness == 0.0) {
        return 1.0;
    }
    vec3 sides = clamp((1.0 - abs(point)) / volume.softness, 0.0, 1.0);
    float inside = volume.box ? sides.x * sides.y * sides.z : (1.0 - length(point)) / volume.softness;
    return smoothstep(volume.carving * clamp(0.5 - 1.3 * swell, 0.0, 1.0), 1.0, inside);
}

// Extinction in 1/m. `added` is the sum over the volumes of each one's density times its filling.
float form_density(FogLayer layer, Field field, float added) {
    return max(layer.density * thinning_at(layer, field.above) + added, 0.0) * field.unevenness;
}
