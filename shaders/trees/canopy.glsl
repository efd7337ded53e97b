// Far woods as a drawable, over the whole screen.
// Switches: LARGE_CROWNS
#include "camera/depth.glsl"
#include "terrain/material.glsl"
#include "trees/canopy_reach.glsl"
#include "trees/march.glsl"

uniform sampler2D canopy_start_layer;
uniform sampler2D scratch; // from canopy_mask.frag

Tree tree;

Hit hit_of_pixel() {
    vec3 ray = ray_at(pixel_place()), direction = normalize(ray);
    float dither = lod_dither(), start = texelFetch(canopy_start_layer, ivec2(pixel_place() / CANOPY_CELL - canopy.first_cell), 0).r;
    float until = start > 0.0 && at_pixel(scratch).r == 0.0 ? min(canopy.until * (0.6 + 0.4 * dither), canopy_end(direction)) : 0.0;
    float range = range_to_tree(vec3(0.0), direction, max(start, canopy_start(dither) - TALLEST), until, canopy.most_steps, dither, LARGE_CROWNS, tree);
    if (range == 0.0) {
        discard;
    }
    float ahead = max(range, 1.0) / length(ray);
    gl_FragDepth = 0.5 + 0.5 * clip_depth(ahead) / ahead;
    return hit_ahead(ahead);
}

Surface surface_at(Hit hit) {
    Surface crown = crown_at(tree, hit.offset);
    // As they shrink toward a pixel, crowns take the colour that is painted under them.
    float far = clamp((hit.range - canopy.from) / (0.6 * canopy.until - canopy.from), 0.0, 1.0);
    if (DRAPED) {
        vec4 image = drape_at(hit) * sqrt(far);
        crown.albedo = crown.albedo * (1.0 - image.a) + 1.3 * image.rgb;
    }
    crown.normal = normalize(crown.normal + vec3(0.0, far, 0.0));
    return crown;
}
