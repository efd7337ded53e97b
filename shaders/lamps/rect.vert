// Each instance is the rectangle of the picture that one lamp can change. So a pixel pays only for lamps that reach it.
// Switches: GLOSS WATER
#include "camera/depth.glsl"
#include "lamps/bulb.glsl"
#include "lamps/prepared.glsl"

struct LampView {
    mat3 axes;    // from offsets to right, down and ahead
    float focal;  // pixels
    vec2 centre;  // the pixel that looks straight ahead
    vec2 size;    // the pixels that the target spans
    float margin; // pixels
};

uniform LampView lamp_view;
uniform int first_lamp;
uniform sampler2D lamp_air;   // from measure.frag
uniform sampler2D lamp_reach;

in vec2 corner; // from 0 to 1
flat out vec4 prepared[PREPARED_VECTORS];

const float NEARLY_SIDEWAYS = 1.56; // radians

// The least and the greatest angle from straight ahead, in one plane, of a cone round a unit vector.
vec2 angles_across(vec2 axis, float half_angle) {
    float sine = half_angle < NEARLY_SIDEWAYS ? sin(half_angle) / max(length(axis), 1e-9) : 1.0;
    return sine < 1.0 ? atan(axis.x, axis.y) + vec2(-1.0, 1.0) * asin(sine) : vec2(-NEARLY_SIDEWAYS, NEARLY_SIDEWAYS);
}

// From 0 to 1. The land casts no lamp's shadows, but one behind a hill must leave no streak on the water before it.
float clear_of_land(vec3 offset) {
    float clearance = 1e9;
    for (float along = 0.02; along < 1.0; along += 0.04) {
        clearance = min(clearance, eye.y + along * offset.y - land_under(along * offset, -1e9));
    }
    return smoothstep(-3.0, 0.0, clearance);
}

// It fills `prepared`, in the order in which rect.glsl reads it.
Prepared prepare(int index) {
    for (int row = 0; row < LAMP_ROWS; row++) {
        prepared[row] = lamp_row(index, row);
    }
    vec4 air = texelFetch(lamp_air, ivec2(index, 0), 0), reach = texelFetch(lamp_reach, ivec2(index, 0), 0);
    FogSettings settings = lamps_fog();
    Lamp lamp = lamp_number(index);
    Sighting sighting = sighting_from(air, reach);
    float depth = sighting.fog_depth + sighting.haze_depth, anisotropy = later_anisotropy(depth);
    Spread spread = spread_of(lamp, LAMP_PART == ON_SURFACES ? 0.0 : depth);
    AirPoint at_lamp = air_point_in(settings, lamp.offset, Field(sighting.above, sighting.unevenness, 0.0));
    AirPoint at_eye = air_point(settings, vec3(0.0), NO_PATTERN);
    // A reflection is the narrower, the more glancing it is.
    float lobe = lobe_of(anisotropy), streak = clamp((2.0 * abs(lamp.offset.y) + 4.0) / length(lamp.offset + 1e-9), 0.1, 0.6);
    float mirrored = WATER && (LAMP_PART == ON_SURFACES || LAMP_PART == MIRRORED) ? clear_of_land(lamp.offset) : 1.0;
    prepared[6] = air;
    prepared[7] = reach;
    prepared[8] = vec4(spread.cone_width, spread.in_cone, spread.in_tail, spread.tail_anisotropy);
    prepared[9] = packed_point(at_lamp);
    prepared[10] = packed_point(at_eye);
    prepared[11] = vec4(at_eye.field.above, lobe, streak, mirrored);
    return Prepared(lamp, sighting, spread, at_lamp, at_eye, lobe, streak, mirrored);
}

void main() {
    Prepared own = prepare(first_lamp + gl_InstanceID);
    Lamp lamp = own.lamp;
    Sighting sighting = own.sighting;
    vec3 mirror_image = vec3(lamp.offset.x, 2.0 * (ground.water - eye.y) - lamp.offset.y, lamp.offset.z);
    vec3 seen = lamp_view.axes * (LAMP_PART == MIRRORED ? mirror_image : lamp.offset) + 1e-9;
    float range = length(seen), angle = sighting.glow_angle, depth = 0.0;
    if (LAMP_PART == ON_SURFACES) {
        angle = sighting.surface_reach < range ? asin(sighting.surface_reach / range) : 9.0;
        float farthest = max(seen.z + sighting.surface_reach, 2.0 * near); // Whatever lies beyond fails the depth test.
        depth = min(clip_depth(farthest) / farthest, 0.999999);
    } else if (LAMP_PART == FAR_FIELD) {
        angle = sighting.far_share > 0.0 ? 9.0 : 0.0;
    } else if (LAMP_PART == BULB) {
        angle = lamp.reach > 0.0 && lamp.size > 0.0 && range > 2.0 * lamp.size ? bulb_angle(lamp.size / range) : 0.0;
    }
    vec2 across = angles_across(seen.xz / range, angle), down = angles_across(seen.yz / range, angle);
    if (LAMP_PART == ON_SURFACES && GLOSS && sighting.surface_reach > LEAST_STREAK * range) { // Its streak runs down to the eye's feet.
        across = angles_across(seen.xz / range, max(angle, 1.2 * own.streak_angle));
        down.y = NEARLY_SIDEWAYS;
    }
    vec4 angles = clamp(vec4(across, down), -NEARLY_SIDEWAYS, NEARLY_SIDEWAYS);
    vec2 pixel = lamp_view.centre + lamp_view.focal * tan(mix(angles.xz, angles.yw, corner)) + (2.0 * corner - 1.0) * lamp_view.margin;
    gl_Position = vec4(angle > 0.0 ? clamp(2.0 * pixel / lamp_view.size - 1.0, -1.0, 1.0) : vec2(0.0), depth, 1.0);
}
