#include "camera/eye.glsl"
#include "fog.glsl"

struct Ray {
    vec3 origin; // m from the eye
    FogRay path;
    bool starts_elsewhere; // than at the eye
    bool ends_on_land;
};

// To a point `range` metres away, or to the sky if that is 0. It is negative for a point above the ground.
Ray ray_from_eye(vec3 direction, float range) {
    FogRay path = fog_ray_to_sky(eye, direction);
    if (range != 0.0) {
        path.span = abs(range);
        path.end_height = eye.y + direction.y * abs(range);
    }
    return Ray(vec3(0.0), path, false, range > 0.0);
}

Ray ray_to_offset(vec3 offset, vec3 direction, float range) {
    return Ray(vec3(0.0), FogRay(direction, abs(range), eye.y, eye.y + offset.y), false, range > 0.0);
}
