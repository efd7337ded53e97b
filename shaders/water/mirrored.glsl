// The models that water reflects, read from the layers of passes/mirrored.frag.
#include "camera/hit.glsl"
#include "light/surface.glsl"

uniform sampler2D mirrored_albedo;
uniform sampler2D mirrored_normal;
uniform sampler2D mirrored_emission;

const float MOST_RIPPLING = 11.0; // pixels; less than the apron of a tile

// `direction` is the reflected one. `range` is from the water, and 0 where there is no model.
Surface reflected_model(Hit water, vec3 direction, out float range, out vec3 emission) {
    vec3 tilt = direction * vec3(1.0, -1.0, 1.0) - water.direction;
    vec2 shift = 0.2 * (tilt * mat2x3(ray_from_pixel)) / dot(ray_from_pixel[0], ray_from_pixel[0]);
    float level_range = at_pixel(mirrored_normal).w; // Where a model meets the water, its reflection must meet it too.
    shift *= level_range > 0.0 ? clamp(8.0 * (1.0 - water.range / level_range), 0.0, 1.0) : 1.0;
    shift *= MOST_RIPPLING / (MOST_RIPPLING + length(shift));
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(round(shift)), ivec2(0), textureSize(mirrored_normal, 0) - 1);
    vec4 normal = texelFetch(mirrored_normal, pixel, 0);
    range = normal.w > 0.0 ? max(normal.w - water.range, 0.01) : 0.0;
    emission = texelFetch(mirrored_emission, pixel, 0).rgb;
    return surface_from_layers(texelFetch(mirrored_albedo, pixel, 0), normal);
}
