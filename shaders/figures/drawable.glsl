#include "camera/depth.glsl"
#include "camera/hit.glsl"
#include "light/surface.glsl"

in vec3 normal;
flat in vec3 albedo;

Hit hit_of_pixel() {
    float ahead = 1.0 / gl_FragCoord.w;
    gl_FragDepth = 0.5 + 0.5 * clip_depth(ahead) / ahead;
    return hit_ahead(ahead);
}

Surface surface_at(Hit hit) {
    vec3 facing = normalize(normal);
    return Surface(albedo, facing, 0.8 + 0.2 * facing.y, ABOVE_GROUND);
}
