// The air as lamplight meets it: its density at a point, and the optical depth between two. Nothing here is marched.
// Switches: FORM VOLUMES HAZE
#include "air/settings.glsl"
#include "form/field.glsl"
#include "form/volumes.glsl"
#include "lamps/lamp.glsl"
#include "light/rooms.glsl"

// Surface fog fills no air.
FogSettings lamps_fog() {
    FogSettings settings = scene_fog();
    settings.fog.density = settings.surface_model ? 0.0 : settings.fog.density;
    return settings;
}

struct AirPoint {
    Field field;
    float haze_above; // m
    vec2 thinning;    // of the fog and of the haze
    float outdoors;
};

AirPoint air_point_in(FogSettings settings, vec3 offset, Field field) {
    float haze_above = eye.y + offset.y - settings.haze.base_height;
    vec2 thinning = vec2(thinning_at(settings.fog, field.above), HAZE ? thinning_at(settings.haze, haze_above) : 0.0);
    return AirPoint(field, haze_above, thinning, INDOORS ? outdoor_share(room_at(offset, vec3(0.0))) : 1.0);
}

AirPoint air_point(FogSettings settings, vec3 offset, int pattern_lod) {
    return air_point_in(settings, offset, field_at(settings.fog, offset, pattern_lod));
}

// The mean densities of the fog layer and of the haze on the way between two points. It is exact in smooth fog.
vec2 mean_densities(FogSettings settings, AirPoint a, AirPoint b) {
    float of_fog = settings.fog.density * mean_thinning(settings.fog, vec2(a.field.above, b.field.above), vec2(a.thinning.x, b.thinning.x));
    float of_haze = settings.haze.density * mean_thinning(settings.haze, vec2(a.haze_above, b.haze_above), vec2(a.thinning.y, b.thinning.y));
    float unevenness = PATTERN ? 0.5 + 0.25 * (a.field.unevenness + b.field.unevenness) : 1.0;
    return vec2(of_fog * unevenness * 0.5 * (a.outdoors + b.outdoors), HAZE ? of_haze : 0.0);
}

struct LampLeg {
    float density; // 1/m at the point
    float depth;   // optical, from the lamp to there
};

// `way` is the unit vector from the lamp to a point `apart` metres from it.
LampLeg lamp_leg(FogSettings settings, Lamp lamp, AirPoint at_lamp, AirPoint there, vec3 way, float apart) {
    vec2 mean = mean_densities(settings, at_lamp, there);
    float added = 0.0, fog_depth = mean.x * apart;
    for (int row = 0; VOLUMES && row < int(volume_count); row++) {
        Volume volume = volume_number(row);
        vec3 start = in_volume(volume, lamp.offset - volume.centre), along = in_volume(volume, way);
        vec3 end = start + apart * along;
        bool inside = volume.box ? all(lessThan(abs(end), vec3(1.0))) : dot(end, end) < 1.0;
        added += inside ? volume.density * filling(volume, end, there.field.swell) : 0.0;
        // For its depth, a smaller volume with a hard edge stands in.
        float middle = -dot(start, along) / dot(along, along);
        vec2 crossed = clamp(middle + chord(start + middle * along, along, 1.0 - 0.5 * volume.softness, volume.box), 0.0, apart);
        fog_depth += volume.density * max(crossed.y - crossed.x, 0.0);
    }
    float of_fog = max(settings.fog.density * there.thinning.x * there.outdoors + added, 0.0) * there.field.unevenness;
    return LampLeg(of_fog + settings.haze.density * there.thinning.y, max(fog_depth, 0.0) + mean.y * apart);
}
