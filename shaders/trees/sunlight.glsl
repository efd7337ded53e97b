// The shadows of trees that are too far off for the shadow maps.
#include "camera/pixel.glsl"
#include "trees/stand.glsl"

const int SHADOW_TAPS = 4;

float sunlight_past_woods(vec3 offset, vec3 toward_sun) {
    float span = min(0.8 * TALLEST / max(toward_sun.y, 0.01), 70.0), lit = 1.0;
    vec4 here = site_at(offset), there = site_at(offset + toward_sun * span);
    offset.y = max(offset.y, here.x); // A coarse mesh dips under the true ground.
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float share = (float(tap) + 0.5 + sample_phase) / (float(SHADOW_TAPS) + 0.5);
        vec3 point = offset + toward_sun * (share * span);
        Tree tree = tree_near(point, mix(here, there, share), false);
        // The ray is tested where it passes closest to the trunk.
        float along = dot((tree.foot - offset).xz, toward_sun.xz) / max(dot(toward_sun.xz, toward_sun.xz), 1e-4);
        lit *= along > 2.0 && is_in_crown(tree, offset + toward_sun * min(along, span)) ? 0.2 : 1.0;
    }
    return mix(1.0, lit, clamp(length(offset.xz) / 50.0 - 3.0, 0.0, 1.0));
}
