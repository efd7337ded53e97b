// From linear light, or a view's numbers, to the sRGB picture.
#include "passes/display.glsl"
#include "passes/views.glsl"

uniform sampler2D light; // and distance
uniform sampler2D palette;
uniform vec2 scale;  // the values at the palette's ends
uniform vec3 lowest; // the box that the position view spans
uniform vec3 extent;
uniform float contour; // m: a world height at which to draw a line on the land, if the next is set
uniform bool has_contour;

// Whether the land crosses the contour's height between this pixel and one nearby, on the same slope.
bool crosses_contour(ivec2 step) {
    float here = at_pixel(light).a;
    float there = texelFetch(light, clamp(ivec2(gl_FragCoord.xy) + step, ivec2(0), textureSize(light, 0) - 1), 0).a;
    float above_here = eye.y + direction_at(pixel_place()).y * here - contour;
    float above_there = eye.y + direction_at(pixel_place() + vec2(step)).y * there - contour;
    return abs(here - there) < 0.04 * min(here, there) && above_here * above_there <= 0.0;
}

void main() {
    vec4 value = at_pixel(light);
    vec3 color;
    if (VIEW == VIEW_COLOR || VIEW == VIEW_CLEAR) {
        color = displayed(value.rgb);
    } else if (VIEW == VIEW_ALBEDO) {
        color = srgb(value.rgb);
    } else if (VIEW == VIEW_NORMAL) {
        color = value.a > 0.0 ? 0.5 + 0.499 * value.rgb : vec3(0.0);
    } else if (VIEW == VIEW_POSITION) {
        vec3 share = (value.rgb - lowest) / extent;
        color = value.a > 0.0 ? vec3(fract(share.x), clamp(share.y, 0.0, 1.0), fract(share.z)) : vec3(0.0);
    } else {
        float number = VIEW == VIEW_TRANSMITTANCE ? value.g : log(max(value.g, 1e-30));
        float along = clamp((number - scale.x) / (scale.y - scale.x), 0.0, 1.0);
        color = texelFetch(palette, ivec2(along * 255.0 + 0.5, 0), 0).rgb;
    }
    if (has_contour && (crosses_contour(ivec2(1, 0)) || crosses_contour(ivec2(0, 1)) || crosses_contour(ivec2(0, -1)))) {
        color = vec3(1.0, 0.42, 0.1);
    }
    write_picture(color);
}
