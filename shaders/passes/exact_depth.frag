// The fog's optical depth for each pixel of a refined picture, with short steps. It spares what opaque fog hides.
#include "air/buffer.glsl"
#include "form/shading.glsl"
#include "passes/pixel_ray.glsl"

layout(location = 0) out vec2 depth_and_range; // The depth is negative where it was not measured.

const float SURELY_OPAQUE = 20.0; // an optical depth that the air buffer has only where all the rays nearby were stopped

void main() {
    float signed_range = at_pixel(light_layer).w;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // A march through picked fog stops as soon as it looks opaque, which may be by chance, so the level layer must agree.
    bool agrees = LIT || fog_layer_depth(scene_fog().fog, ray_of_pixel(pixel, signed_range).path, fog.start_distance) > 0.5 * SURELY_OPAQUE;
    bool hidden = agrees && upsampled_air(gl_FragCoord.xy, signed_range).fog_depth > SURELY_OPAQUE;
    Ray ray = ray_of_pixel(pixel, hidden ? 1e-6 : signed_range);
    float depth = march_form(scene_fog(), ray, 1.0, 0.0).depth;
    depth_and_range = vec2(hidden ? -1.0 : depth, abs(signed_range));
}
