// The views that are numbers rather than light.
#include "scene_fog.glsl"
#include "surface.glsl"
#include "views.glsl"

uniform sampler2D distances;
uniform sampler2D albedo_layer;
uniform sampler2D normal_layer;
layout(location = 0) out vec4 value; // and distance

void main() {
    if (VIEW == VIEW_ALBEDO || VIEW == VIEW_NORMAL) {
        vec4 normal = at_pixel(normal_layer);
        Surface surface = surface_from_layers(at_pixel(albedo_layer), normal);
        value = normal.w > 0.0 ? vec4(VIEW == VIEW_ALBEDO ? surface.albedo : surface.normal, normal.w) : vec4(0.0);
        return;
    }
    value.a = at_pixel(distances).r;
    FogRay ray = ray_along(direction_at(pixel_place()), value.a);
    FogSettings settings = fog;
    apply_quirks(settings, ray);
    if (VIEW == VIEW_TRANSMITTANCE) {
        value.rgb = fog_transmittance(settings, ray);
    } else if (VIEW == VIEW_OPTICAL_DEPTH) {
        value.rgb = fog_optical_depth(settings, ray);
    } else if (VIEW == VIEW_DISTANCE) {
        value.rgb = vec3(ray.span);
    } else {
        value.rgb = value.a > 0.0 ? eye + ray.direction * ray.span : vec3(FOG_FAR);
    }
}
