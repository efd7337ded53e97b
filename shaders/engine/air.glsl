// All of the viewer's air for an engine. scripts/make_marching.py joins it, with each uniform as a plain global, and has
// it translated. `begin` does for one ray what the modules of fogviewer/render do for a frame.
#include "air/air.glsl"
#include "air/march.glsl"
#include "engine/lamps.glsl"

void begin_form(float most_ground, float largest_bank, float nearest_bank) {
    float feature = max(now.feature_size, 1e-3), height = 4.6052 / max(now.falloff, 1e-9);
    vec2 lift = vec2(-0.6, 0.6) * now.billows + now.follow_ground * vec2(now.metres_per_unit * dot(now.ground_low, now.up), most_ground);
    float features_away = PATTERN ? min(eye.y - now.base_height - height - lift.y, nearest_bank) / feature : 1e9;
    float reach = max(PATTERN ? PATTERN_REACH * feature : 0.0, MIST || SHAFTS ? length(offset_of(now.ground_high) - offset_of(now.ground_low)) : 0.0);
    float slope = 0.8 * now.billows / feature + 0.6 * now.follow_ground + 1e-3;
    form = Form(now.billows, now.wisps, now.follow_ground, feature, lift, slope, reach, feature * clamp(0.2 * features_away - 0.6, 0.2, 1.0));
    CLOSE = features_away < 4.0;
    ground.cell = abs(offset_of(now.ground_high).x - offset_of(now.ground_low).x) / 1024.0;

    vec2 downwind = normalize(in_our_axes(now.grain).xz + 1e-9) / feature, moved = eye.xz - in_our_axes(now.drift + now.wind * now.time).xz;
    vec2 place = vec2(dot(moved, downwind), moved.y * downwind.x - moved.x * downwind.y);
    pattern = Pattern(448.0 * fract(place / 448.0), downwind, 1.0 / feature, 3.5 / (feature * now.stretch), 0.4, vec2(0.0), 0.0, false);

    vec3 sun = fog.sun_direction;
    sun = sun.y < 0.0349 ? vec3(normalize(sun.xz + 1e-9) * 0.9994, 0.0349).xzy : sun;
    float contrast = now.billows / (now.billows + height / 12.0 + 0.03 * feature);
    billow_light = BillowLight(sun, contrast, 0.35 * now.billows, max(2.0 * feature, largest_bank));
    form_contrast = now.form_contrast;
    form_shade = now.form_shade;
}

void begin(FogviewerSettings given, vec3 from) {
    now = given;
    own_eye = from;
    eye = now.metres_per_unit * in_our_axes(from);
    fog = fog_layers(now);
    fog.sun_direction = normalize(in_our_axes(now.sun_direction));
    LIT = now.lit > 0.5;
    SURFACE_MODEL = fog.surface_model;
    START_OR_CAP = now.start_distance > 0.0 || now.max_opacity < 1.0;
    HAZE = now.haze_density > 0.0;
    PATTERN = now.billows + now.wisps > 0.0;
    MIST = now.follow_ground > 0.0;
    VOLUMES = now.bank_count > 0.5;
    FORM = PATTERN || MIST || VOLUMES;
    LAMPS = now.lamp_count > 0.5;
    SHAFTS = now.shafts * now.sun_shadows > 0.5;
    LAND_SHADOWS = PATTERN && now.sun_shadows > 0.5;
    RAMP = now.ramp > 0.0;
    HAZE_COLOR = now.haze_colored > 0.0;
    FROM_SKY = now.from_sky > 0.0;

    fog_ramp = fog_ramp_of(now);
    haze_color = mix(now.color, now.haze_color, now.haze_colored);
    from_sky = now.from_sky;
    sky_gradient = fog_gradient_of(now, fog.sun_direction);
    end_distance = now.end_distance;
    volume_count = now.bank_count;
    engine_quality = max(now.quality, 0.25);
    shaft_steps = int(12.0 * engine_quality);
    float largest = 0.0, nearest = 1e9;
    for (int index = 0; index < int(now.bank_count); index++) {
        FogviewerBank bank = fogviewer_bank(index);
        largest = max(largest, max(max(bank.size.x, bank.size.y), bank.size.z));
        nearest = min(nearest, length(offset_of(bank.position).xz) - 0.5 * length(bank.size.xz));
    }
    float most_ground = now.metres_per_unit * dot(now.ground_high, now.up);
    begin_form(most_ground, largest, nearest);

    shaft_darkness = now.shaft_darkness;
    if (LIT) {
        float under_eye = MIST ? min(ground_under(vec3(0.0)), eye.y) : 0.0;
        eye_above_level = eye.y - now.base_height - now.follow_ground * under_eye;
        fog_light = fog_light_over(now, fog, eye.y, under_eye, now.follow_ground);
        soft_sky = fog_sky_of(now, fog_light, eye.y, dot(cross(now.east, now.up), now.south));
        fog_tint = now.tint;
        mean_sunlit = now.sunlit;
        shaft_darkness = fog_shadow_depth(now, fog_light);
    }
    lamp_anisotropy = now.anisotropy;
    log_anisotropy = log(max(now.anisotropy, 1e-6));
    glow_steps = vec2(2.0, 4.0) * sqrt(engine_quality);
    even_jitter = 0.5;
    glow_blur = 0.001;
}

// To a place or, if `to_sky` is 1, along a direction.
FogviewerMarch fogviewer_march(const FogviewerSettings given, const vec3 from, const vec3 end, const float to_sky) {
    begin(given, from);
    vec3 way = to_sky > 0.5 ? in_our_axes(end) : offset_of(end);
    float range = max(length(way), 1e-9);
    Ray ray = ray_from_eye(way / range, to_sky > 0.5 ? 0.0 : range);
    Marched marched;
    if (FORM) {
        marched = march_through_form(fog, ray, now.jitter);
    } else {
        marched = march_clear_of_form(fog, ray, now.jitter);
    }
    Air air = air_along(fog, ray, marched);
    if (LAMPS) {
        air.scattered += glow_of_lamps(fog, ray, now.jitter);
    }
    return FogviewerMarch(air.transmittance, now.exposure * air.scattered, marched.fog_depth, marched.fog_span);
}
