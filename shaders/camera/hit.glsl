#include "camera/pixel.glsl"

// The point that a pixel shows.
struct Hit {
    vec3 offset; // m from the eye
    vec3 direction;
    float range;
};

// For a point that is `ahead` metres in front of the eye.
Hit hit_ahead(float ahead) {
    vec3 ray = ray_at(pixel_place());
    float stretch = length(ray);
    return Hit(ray * ahead, ray / stretch, ahead * stretch);
}

Hit hit_at_range(float range) {
    vec3 direction = direction_at(pixel_place());
    return Hit(direction * range, direction, range);
}
