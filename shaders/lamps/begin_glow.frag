// Starts the glow buffer with the far field: the halos of lamps so deep in the fog that they light it evenly round the eye.
// Switches: WATER
#include "camera/pixel.glsl"
#include "lamps/glow_buffer.glsl"
#include "lamps/glow_ray.glsl"

uniform sampler2D far_field; // for rays that nothing ends
uniform vec2 far_field_cell;
uniform float horizon_row;
layout(location = 0) out vec4 glow_out; // and its glow_range

vec3 far_field_at(vec2 pixel) {
    return textureLod(far_field, (pixel / far_field_cell + 0.5) / vec2(textureSize(far_field, 0)), 0.0).rgb;
}

void main() {
    FogSettings settings = lamps_fog();
    GlowRay ray = glow_ray(air_point(settings, vec3(0.0), NO_PATTERN));
    vec2 pixel = (floor(gl_FragCoord.xy) + air_offset) * air_step + (TILED ? tile_corner : vec2(0.0));
    // A ray that ends sooner has as much of that as it has of the fog.
    float depth = depth_from_eye(settings, ray.leg, air_point(settings, ray.direction * ray.range, NO_PATTERN), ray.range);
    float endless = FORM ? 1e9 : fog_optical_depth(settings, fog_ray_to_sky(eye, ray.direction)).g;
    float share = ray.range > 0.99 * exp2(LOG2_SKY_RANGE) ? 1.0 : min((1.0 - exp(-depth)) / max(1.0 - exp(-endless), 1e-6), 1.0);
    vec3 mirrored = WATER ? mirrored_share(ray) * (1.0 - share) * far_field_at(vec2(pixel.x, 2.0 * horizon_row - pixel.y)) : vec3(0.0);
    glow_out = vec4(share * far_field_at(pixel) + mirrored, glow_range(ray.range));
}
