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

// From a point so many metres from the eye, for `range` metres, or to the sky if that is 0.
Ray ray_from(vec3 origin, vec3 direction, float range) {
    float height = eye.y + origin.y;
    FogRay path = range > 0.0 ? FogRay(direction, range, height, height + direction.y * range) : fog_ray_to_sky(vec3(0.0, height, 0.0), direction);
    return Ray(origin, path, true, false);
}
