// The views that are numbers rather than light.
#include "air/air.glsl"
#include "air/march.glsl"
#include "camera/hit.glsl"
#include "passes/views.glsl"

uniform sampler2D distances;
uniform sampler2D albedo_layer;
uniform sampler2D normal_layer;
layout(location = 0) out vec4 value; // and range

void main() {
    if (VIEW == VIEW_ALBEDO || VIEW == VIEW_NORMAL) {
        vec4 normal = at_pixel(normal_layer);
        value = vec4(VIEW == VIEW_ALBEDO ? at_pixel(albedo_layer).rgb : normal.xyz, normal.w) * float(!is_gone(normal.w));
        return;
    }
    Hit hit = hit_at_range(abs(at_pixel(distances).r));
    Ray ray = ray_from_eye(hit.direction, at_pixel(distances).r);
    Air air = air_along(scene_fog(), ray, march_air(scene_fog(), ray, 0.5));
    value.a = hit.range;
    if (VIEW == VIEW_TRANSMITTANCE) {
        value.rgb = air.transmittance * (1.0 - faded_at(hit.range));
    } else if (VIEW == VIEW_OPTICAL_DEPTH) {
        value.rgb = air.optical_depth;
    } else if (hit.range == 0.0) {
        value.rgb = vec3(FOG_FAR);
    } else {
        value.rgb = VIEW == VIEW_DISTANCE ? vec3(hit.range) : eye + hit.offset;
    }
}
