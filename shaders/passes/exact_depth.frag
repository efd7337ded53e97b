// The fog's optical depth for each pixel of a refined picture, with short steps. It spares what opaque fog hides.
#include "air/buffer.glsl"
#include "form/shading.glsl"
#include "passes/pixel_ray.glsl"

layout(location = 0) out vec2 depth_and_range; // The depth is negative where it was not measured.

const float SURELY_OPAQUE = 20.0; // an optical depth that the air buffer has only where all the rays nearby were stopped

void main() {
    float signed_range = at_pixel(light_layer).w;
    bool hidden = upsampled_air(gl_FragCoord.xy, signed_range).fog_depth > SURELY_OPAQUE;
    Ray ray = ray_of_pixel(ivec2(gl_FragCoord.xy), hidden ? 1e-6 : signed_range);
    float depth = march_form(scene_fog(), ray, 1.0, 0.0).depth;
    depth_and_range = vec2(hidden ? -1.0 : depth, abs(signed_range));
}
