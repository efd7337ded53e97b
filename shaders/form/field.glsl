// The scene's form, and the fog's level and its unevenness at one point of it.
// Switches: PATTERN MIST CLOSE LOOPING
#include "camera/eye.glsl"
#include "form/density.glsl"
#include "terrain/ground.glsl"

struct Form {
    float billows; // m
    float wisps;
    float follow;  // the share of the ground's height that lifts the fog
    float feature; // m
    vec2 lift;     // m: the least and the most
    float slope;   // that the fog's level seldom passes
    float reach;   // m from the eye, past which the fog is smooth
    float step_bias; // m; see RayMarch. It is less when the eye is near enough to see the finest pattern.
};

uniform Form form;
uniform Pattern pattern;

// What the scene does not use is turned into constants, which the compiler removes.
Field field_at(FogLayer layer, vec3 offset, int pattern_lod) {
    Shape shape = Shape(form.billows, form.wisps, MIST ? form.follow : 0.0, pattern);
    shape.pattern.close = CLOSE;
    shape.pattern.loop_share = LOOPING ? pattern.loop_share : 0.0;
    vec2 heights = vec2(eye.y + offset.y, MIST ? ground_under(offset) : 0.0);
    return shaped_field(layer, shape, offset, heights, PATTERN ? pattern_lod : NO_PATTERN);
}
