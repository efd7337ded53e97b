// An impostor, a picture that faces the eye: of a tuft, of one tree or, farther off, of a row of them, which follows the ground.
// Switches: ROWS
#include "terrain/ground.glsl"
#include "terrain/woods.glsl"
#include "trees/plant.glsl"

uniform vec3 toward_sun; // 0 for the shadows of a lamp, which then takes the eye's place

in vec2 corner; // -0.5 to 0.5 across, and 0 to 1 up
out vec2 place; // trees across, and heights up
flat out float seed;
flat out float lod_blend; // see impostor_share
flat out float kind;
flat out vec2 side; // toward its right

const vec3 UP = vec3(0.0, 1.0, 0.0);

void main() {
    vec3 foot = foot_and_height.xyz;
    float cell = cell_size, height = foot_and_height.w, out_of_ring = length(foot) / fade_distance;
    vec3 viewer = INTO_SHADOW && toward_sun != vec3(0.0) ? toward_sun : -normalize(foot + vec3(1e-4, 0.5 * height, 0.0));
    side = normalize(vec2(viewer.z, -viewer.x) + 1e-9);
    // One level grows out of the ground while the last sinks into it.
    float risen = INTO_SHADOW ? 1.0 : 1.0 - smoothstep(0.75, 1.0, out_of_ring);
    vec3 across = corner.x * vec3(side.x, 0.0, side.y);
    if (ROWS) {
        float width = 1.8 * cell, trees = ceil(width / (0.34 * height));
        foot += width * across;
        foot.y = land_under(foot, ground.plain) - eye.y;
        // Seen from high above, rows leave the woods to the paint.
        risen *= smoothstep(0.28, 0.42, out_of_ring) * (1.0 - smoothstep(0.35, 0.7, viewer.y));
        risen *= ramp(wooded(land_texel(foot), altitude_of(foot)) + 0.02, 14.0) * float(eye.y + foot.y > ground.water + 1.0);
        risen *= min(1.0, 1.0 + (0.4 - abs(corner.x)) * 0.1 * cell);
        float up = mix(-0.2, 1.0, corner.y);
        project(foot + height * (up * max(risen, 0.0) - 0.05) * UP);
        place = vec2((corner.x + 0.5) * trees, up);
    } else {
        // It leans back from a high viewer, who would otherwise see only its edge.
        vec3 leaning = vec3(side.y, -0.3, -side.x) * 0.5 * max(viewer.y, 0.0);
        bool tuft = plant_kind > 1.5;
        float up = mix(-0.03, 1.0, corner.y);
        project(foot + height * risen * ((tuft ? 1.7 : TREE_WIDTH) * across + up * UP + (up - (tuft ? 0.0 : 0.45)) * leaning));
        place = vec2(corner.x + 0.5, up);
    }
    seed = plant_seed;
    lod_blend = ROWS || INTO_SHADOW || plant_kind > 1.5 ? 1.0 : impostor_share();
    kind = plant_kind;
}
