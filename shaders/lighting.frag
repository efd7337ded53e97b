#include "daylight.glsl"
#include "pixel.glsl"

uniform sampler2D albedo_layer;
uniform sampler2D normal_layer;
layout(location = 0) out vec4 light; // and distance

void main() {
    vec3 direction = direction_at(pixel_place());
    vec4 normal = at_pixel(normal_layer);
    vec3 ground = lit_color(surface_from_layers(at_pixel(albedo_layer), normal), direction * normal.w, direction);
    light = vec4(normal.w > 0.0 ? ground : sky_color(direction), normal.w);
}
