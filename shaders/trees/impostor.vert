// An impostor. It is a picture of a tuft or a tree that faces the eye or, FROM_ABOVE, a tree's plan draped on a pyramid.
// Switches: FROM_ABOVE
#include "terrain/map.glsl"
#include "trees/plant.glsl"

uniform vec3 toward_sun; // 0 for the shadows of a lamp, which then takes the eye's place

in vec2 corner; // from 0 to 1 across the picture, and up it
out vec2 place;
flat out vec4 plant; // its seed, its kind, its dryness, and the metres to its foot
flat out float lod_blend; // see impostor_share
flat out vec2 side; // toward the picture's right
flat out vec2 ground_lean; // of the normal under a tuft, east and south

const vec3 UP = vec3(0.0, 1.0, 0.0);

void main() {
    vec3 foot = foot_and_height.xyz, shape;
    vec3 viewer = INTO_SHADOW && toward_sun != vec3(0.0) ? toward_sun : -normalize(foot + vec3(1e-4, 0.5 * foot_and_height.w, 0.0));
    bool tuft = plant_kind > 1.5;
    lod_blend = INTO_SHADOW || tuft ? 1.0 : impostor_share();
    ground_lean = INTO_SHADOW || FROM_ABOVE ? vec2(0.0) : 2.0 * textureLod(land_map, map_place(foot), 0.0).xy - 1.0;
    if (FROM_ABOVE) {
        side = vec2(cos(plant_turn()), sin(plant_turn()));
        vec2 plan = TREE_WIDTH * (corner - 0.5);
        float up = corner == vec2(0.5) ? 0.98 : plant_kind < 0.5 ? -0.1 : 0.42;
        shape = vec3(plan.x * side.x - plan.y * side.y, up, plan.x * side.y + plan.y * side.x);
        lod_blend *= smoothstep(0.45, 0.7, viewer.y);
        place = corner;
    } else {
        side = normalize(vec2(viewer.z, -viewer.x) + 1e-9);
        // Grass that all faced the eye would stand in rings round it.
        side = normalize(side + (plant_kind == 2.0 ? 2.4 * (fract(47.0 * plant_seed) - 0.5) : 0.0) * vec2(side.y, -side.x));
        float up = mix(-0.03, 1.0, corner.y);
        // A tuft leans back from a high viewer, who would otherwise see only its edge.
        vec3 leaning = vec3(side.y, -0.3, -side.x) * (tuft ? 0.5 * max(viewer.y, 0.0) : 0.0);
        // Grass spreads to many widths, and bunches where it is dry. A tuft's foot follows the slope.
        float spread = mix(1.9 + 1.4 * fract(13.0 * plant_seed), 1.0, smoothstep(0.8, 1.0, plant_dryness));
        float rise = tuft ? -dot(ground_lean, side) : 0.0, width = plant_kind == 2.0 ? spread : tuft ? 1.7 : TREE_WIDTH;
        // A conifer's card tapers as the tree does, since its empty corners would be drawn many deep.
        float aside = (corner.x - 0.5) * (plant_kind == 0.0 ? mix(1.0, 0.2, corner.y) : 1.0);
        float across = width * aside + (tuft ? 0.6 * up * (fract(29.0 * plant_seed) - 0.5) : 0.0);
        shape = across * vec3(side.x, rise, side.y) + up * (UP + leaning);
        place = vec2(0.5 + (tuft && plant_seed < 0.5 ? -aside : aside), up);
    }
    project(foot + plant_size() * shape);
    plant = vec4(plant_seed, plant_kind, plant_dryness, length(foot));
}
