// The last pass of the deferred pipeline: joins the sharp surfaces to the air.
// Switches: MARCHED MEASURED WATER LIT START_OR_CAP LAMPS TREES
#include "air/backdrop.glsl"
#include "air/buffer.glsl"
#include "lamps/glow_buffer.glsl"
#include "light/under_fog.glsl"
#include "passes/pixel_ray.glsl"
#include "water/fresnel.glsl"

uniform sampler2D albedo_layer;
uniform sampler2D terms_layer;
uniform sampler2D lamplight_layer;   // what the surfaces send back of the lamps
uniform float thickened;             // 1/m by which the fog has, since that was drawn
uniform sampler2D bulb_layer;        // already seen through the air
uniform sampler2D backdrop_layer;    // with an end distance, this pass's own output for a picture of nothing
uniform sampler2D measured_layer;    // from exact_depth.frag
uniform bool is_measured;            // whether that has been drawn yet
uniform sampler2D fogged_reflection; // this pass's own two outputs, when REFLECTED
uniform sampler2D clear_reflection;
uniform int reflection_step;         // pixels across from one of their texels to the next

#if REFLECTED
layout(location = 0) out vec4 fogged_out; // the light that the water reflects, and the share of it that its air hides
layout(location = 1) out vec4 clear_out;  // the same light with no air
#else
#include "passes/output.glsl"
#endif

// Two rays show the same thing if their ranges differ by less than the first of these shares, plus what a slope adds
// over some pixels. Up to the second they count as the same if their transmittances agree too.
const float SAME_RANGE = 0.008, SIMILAR_RANGE = 0.15, SLOPE_PIXELS = 10.0, SIMILAR_TRANSMITTANCE = 0.08;

// A far crown and the gap behind it share a pixel, at ranges that pass for the same, and with very different mist.
// So a sample takes the measurement nearby whose range is most like its own, or crowns in mist would be speckled.
vec2 measured_for(float span) {
    ivec2 last = textureSize(measured_layer, 0) - 1;
    vec2 best = at_pixel(measured_layer).xy;
    for (int at = 0; at < (TREES ? 4 : 0); at++) {
        ivec2 aside = (at < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (2 * (at & 1) - 1);
        vec2 other = texelFetch(measured_layer, clamp(ivec2(gl_FragCoord.xy) + aside, ivec2(0), last), 0).xy;
        best = abs(other.y - span) < 0.7 * abs(best.y - span) ? other : best;
    }
    return best;
}

// Averaging many samples does not mend what long steps miss, so a refined picture measures each pixel once with short
// ones. That stands for all of the pixel's samples which show the same thing.
float reuse_measured_depth(float depth, float span) {
    vec2 measured = measured_for(span);
    float apart = abs(min(span, FOG_FAR) / (measured.y > 0.0 ? measured.y : FOG_FAR) - 1.0);
    bool similar = apart < SIMILAR_RANGE && abs(exp(-depth) - exp(-measured.x)) < SIMILAR_TRANSMITTANCE;
    bool same = similar || apart < SAME_RANGE + SLOPE_PIXELS * exp2(log2_pixel_angle);
    return is_measured && same && measured.x >= 0.0 ? measured.x : depth;
}

// The cap on opacity is for both legs together, so the second may hide only what the first has left of it.
vec3 reflected_light(FogSettings settings, Air first_leg) {
    ivec2 texel = ivec2(gl_FragCoord.x / float(reflection_step), gl_FragCoord.y);
    vec4 fogged = texelFetch(fogged_reflection, texel, 0);
    if (!START_OR_CAP) {
        return fogged.rgb;
    }
    float may_hide = max(1.0 - (1.0 - settings.max_opacity) / max(first_leg.transmittance.g, 1e-20), 0.0);
    return may_hide < fogged.a ? mix(texelFetch(clear_reflection, texel, 0).rgb, fogged.rgb, may_hide / fogged.a) : fogged.rgb;
}

// While the fog is dragged, the lamplight is kept, and dimmed by how far it has come on average.
vec3 lamplight_here() {
    vec4 kept = at_pixel(lamplight_layer);
    float depth = 0.5 * thickened * kept.a / max(kept.r + kept.g + kept.b, 1e-20);
    return kept.rgb * (1.0 - clamp(depth, -2.0, 0.0)) / (1.0 + max(depth, 0.0));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) * ivec2(REFLECTED ? reflection_step : 1, 1);
    vec4 own_light = texelFetch(light_layer, pixel, 0);
    float signed_range = own_light.w;
    Ray ray = ray_of_pixel(pixel, signed_range);
    FogSettings settings = fog_for(ray);
    Marched marched = MARCHED ? upsampled_air(REFLECTED ? vec2(pixel) + 0.5 : gl_FragCoord.xy, signed_range) : unshaded_air();
    if (MEASURED) {
        marched.fog_depth = reuse_measured_depth(marched.fog_depth, ray.path.span);
    }
    Air air = air_along(settings, ray, marched);
    vec3 color = own_light.rgb;
    if (LIT && signed_range != 0.0) {
        vec4 albedo = texelFetch(albedo_layer, pixel, 0);
        color += light_under_fog(settings, ray, marched, albedo.rgb, open_sky_in(albedo), unpacked_terms(texelFetch(terms_layer, pixel, 0)));
    }
#if REFLECTED
    vec3 from_eye = direction_at(place_of(pixel));
    float share = texelFetch(mirror_layer, pixel, 0).w > 0.0 ? fresnel(from_eye, normalize(ray.path.direction - from_eye)) * (1.0 - horizon_fade(ray.origin)) : 0.0;
    float faded = signed_range == 0.0 ? 0.0 : faded_at(length(ray.origin + ray.path.direction * ray.path.span));
    fogged_out = vec4(share * faded_into_sky(seen_through(air, color), faded, settings, ray, marched), 1.0 - air.transmittance.g);
    clear_out = vec4(share * color, 0.0);
#else
    if (WATER && ray.path.direction.y < 0.0 && (!END || signed_range != 0.0)) {
        color += reflected_light(settings, air);
    }
    vec3 of_lamps = vec3(0.0);
    if (LAMPS) {
        color += END && signed_range == 0.0 ? vec3(0.0) : lamplight_here();
        of_lamps = upsampled_glow(gl_FragCoord.xy, signed_range) + at_pixel(bulb_layer).rgb;
    }
    vec3 seen = seen_through(air, color);
    if (END && MARCHED) {
        seen = mix(seen, at_pixel(backdrop_layer).rgb, faded_at(signed_range));
    } else {
        seen = faded_into_sky(seen, faded_at(signed_range), settings, ray, marched);
    }
    emit(seen + of_lamps, abs(signed_range));
#endif
}
