// The ray whose air a pixel shows: from the eye or, for the water's reflection, on from the water.
// Switches: REFLECTED
#include "air/ray.glsl"
#include "air/settings.glsl"
#include "camera/pixel.glsl"

uniform sampler2D light_layer;  // the light that does not depend on the fog, and the signed range
uniform sampler2D mirror_layer; // the reflected direction, and the range from the eye to the water

Ray ray_of_pixel(ivec2 pixel, float signed_range) {
    vec3 direction = direction_at(place_of(pixel));
    if (!REFLECTED) {
        return ray_from_eye(direction, signed_range);
    }
    vec4 mirror = texelFetch(mirror_layer, pixel, 0);
    return ray_from(direction * mirror.w, mirror.xyz, abs(signed_range));
}

// The fog's start distance runs on along a reflection. Its cap is for both legs together, so it waits for the first.
FogSettings fog_for(Ray ray) {
    FogSettings settings = scene_fog();
    if (REFLECTED) {
        settings.start_distance = max(settings.start_distance - length(ray.origin), 0.0);
        settings.max_opacity = 1.0;
    }
    return settings;
}
