// Made from the viewer's shaders by scripts/make_marching.py.

struct Fogviewer_FogRay {
    vec3 direction;
    float span;
    float eye_height;
    float end_height;
};

struct Fogviewer_FogLayer {
    float density;
    float falloff;
    float base_height;
    bool constant_below_base;
};

struct Fogviewer_FogSettings {
    Fogviewer_FogLayer fog;
    Fogviewer_FogLayer haze;
    vec3 haze_tint;
    bool surface_model;
    float start_distance;
    float max_opacity;
    vec3 color;
    vec3 glow_color;
    float glow_exponent;
    vec3 sun_direction;
};

struct Fogviewer_Diffuse {
    vec3 level;
    vec3 flow;
    vec3 ground;
};

struct Fogviewer_FogLight {
    vec3 sun;
    vec3 sky;
    vec3 direction;
    float sun_height;
    float anisotropy;
    float scale;
    float forwardness;
    vec3 at_start;
    vec3 at_ground;
    vec3 sun_at_start;
    vec3 sun_at_ground;
    Fogviewer_Diffuse diffuse;
    Fogviewer_Diffuse of_sun;
};

struct Fogviewer_SoftSky {
    vec3 everywhere;
    vec3 low;
    vec3 sunward;
    vec2 sun_bearing;
    float dip;
};

struct Fogviewer_Surroundings {
    vec3 sky;
    float skyward;
    float beam;
    float diffuse;
};

struct Fogviewer_Scattered {
    vec3 light;
    vec3 glow;
};

struct Fogviewer_FogRamp {
    vec4 stop0;
    vec4 stop1;
    vec4 stop2;
    vec4 stop3;
    vec4 stop4;
    vec4 stop5;
    vec4 stop6;
    vec4 stop7;
};

struct Fogviewer_SkyGradient {
    vec3 zenith;
    vec3 horizon;
    vec3 flush;
    vec3 sun_direction;
};

struct Fogviewer_FogSource {
    float range;
    float extinction;
};

struct Fogviewer_Shading {
    float beam;
    float diffuse;
    float ambient;
};

struct Fogviewer_Exposed {
    float sun;
    float sky;
};

struct Fogviewer_LayerDepths {
    float start;
    float end;
    float sun_excess;
    float of_volumes;
};

struct Fogviewer_Marched {
    Fogviewer_Shading shading;
    float fog_depth;
    vec2 fog_span;
    Fogviewer_LayerDepths layer;
};

struct Fogviewer_Ray {
    vec3 origin;
    Fogviewer_FogRay path;
    bool starts_elsewhere;
    bool ends_on_land;
};

struct Fogviewer_Air {
    vec3 transmittance;
    vec3 scattered;
    vec3 glow;
    vec3 optical_depth;
};

struct Fogviewer_RoomGrid {
    vec4 corner;
    vec4 last;
    vec2 east;
};

struct Fogviewer_Room {
    float sky;
    float roofed;
};

struct Fogviewer_Passage {
    float density;
    float first_depth;
    float empty;
    float extinction;
    float growth;
    float varying_depth;
};

struct Fogviewer_Pattern {
    vec2 eye;
    vec2 downwind;
    float per_metre;
    float upward;
    float closeness;
    vec2 loop_shift;
    float loop_share;
    bool close;
};

struct Fogviewer_Shape {
    float billows;
    float wisps;
    float follow;
    Fogviewer_Pattern pattern;
};

struct Fogviewer_Field {
    float above;
    float unevenness;
    float swell;
};

struct Fogviewer_Volume {
    vec3 centre;
    vec3 per_metre;
    vec2 east;
    float density;
    float softness;
    float carving;
    bool box;
};

struct Fogviewer_VolumeSet {
    uint _all;
    uint entered;
    float entry;
};

struct Fogviewer_Crossing {
    float behind;
    float ahead;
    float face;
    float segment;
    bool on_face;
    float looked_at;
};

struct Fogviewer_StepRules {
    float growth;
    float min_steps;
    float max_steps;
    float mist_refinement;
    float per_volume_segment;
    float empty_space_skip;
    float empty_depth;
    float wisps;
    float room_growth;
    bool exact;
};

struct Fogviewer_RayMarch {
    Fogviewer_FogLayer layer;
    Fogviewer_StepRules rules;
    vec3 origin;
    vec3 direction;
    float span;
    float first;
    float last;
    float step_bias;
    float growth;
    float fog_top;
    float ground_correction;
    float jitter;
    bool hidden;
    Fogviewer_VolumeSet volumes;
    vec2 among_rooms;
    float range;
    float next;
    Fogviewer_Field field;
    float thinning;
    float added;
    float depth;
    float turns_left;
    bool done;
};

struct Fogviewer_Step {
    float depth;
    float middle;
    float of_volumes;
    float skylit;
};

struct Fogviewer_Sunward {
    Fogviewer_Field field;
    float depth;
    float level_depth;
    float facing;
};

struct Fogviewer_FormLight {
    Fogviewer_Shading shading;
    float sunlit;
};

struct Fogviewer_Gathered {
    float transmittance;
    vec4 moments;
    float sunlit;
    float skylit;
    float of_volumes;
};

struct Fogviewer_FormAlongRay {
    float depth;
    float of_volumes;
    float range;
    float spread;
    Fogviewer_FormLight light;
    float skylit;
};

struct Fogviewer_Lamp {
    vec3 offset;
    float size;
    vec3 axis;
    float outer_cosine;
    vec3 light;
    float edge_sharpness;
    float sphere_share;
    float mean_cosine;
    float in_fog;
    float reach;
    vec3 beam_right;
    float shadow_row;
    vec3 beam_up;
    float shadow_strength;
};

struct Fogviewer_AirPoint {
    Fogviewer_Field field;
    float haze_above;
    vec2 thinning;
    float outdoors;
};

struct Fogviewer_LampLeg {
    float density;
    float depth;
};

struct Fogviewer_Spread {
    float cone_width;
    float in_cone;
    float in_tail;
    float tail_anisotropy;
};

struct Fogviewer_EyeLeg {
    Fogviewer_AirPoint at_eye;
    vec3 direction;
};

struct Fogviewer_Passing {
    float nearest;
    vec3 aside;
    float miss;
};

struct Fogviewer_Sighting {
    float fog_depth;
    float haze_depth;
    float above;
    float unevenness;
    float glow_angle;
    float halo_radius;
    float far_share;
    float surface_reach;
};

struct Fogviewer_Prepared {
    Fogviewer_Lamp lamp;
    Fogviewer_Sighting sighting;
    Fogviewer_Spread spread;
    Fogviewer_AirPoint at_lamp;
    Fogviewer_AirPoint at_eye;
    float later_lobe;
    float streak_angle;
    float mirrored;
};

struct Fogviewer_GlowRay {
    vec3 origin;
    vec3 direction;
    float first;
    float range;
    float jitter;
    Fogviewer_EyeLeg leg;
};

struct Fogviewer_Rooms {
    Fogviewer_RoomGrid first;
    int count;
    vec3 eye;
    vec3 low;
    vec3 high;
    float cell;
    float indoors;
};

struct Fogviewer_Form {
    float billows;
    float wisps;
    float follow;
    float feature;
    vec2 lift;
    float slope;
    float reach;
    float step_bias;
};

struct Fogviewer_Ground {
    float cell;
};

struct Fogviewer_BillowLight {
    vec3 sun;
    float contrast;
    float penumbra;
    float sun_reach;
};

FogviewerSettings fogviewer_the_now;
vec3 fogviewer_the_own_eye;
float fogviewer_the_end_distance;
float fogviewer_the_eye_above_level;
vec3 fogviewer_the_eye;
Fogviewer_FogLight fogviewer_the_fog_light;
bool fogviewer_the_LIT;
float fogviewer_the_mean_sunlit;
bool fogviewer_the_SHAFTS;
float fogviewer_the_shaft_darkness;
Fogviewer_SkyGradient fogviewer_the_sky_gradient;
Fogviewer_SoftSky fogviewer_the_soft_sky;
bool fogviewer_the_FORM;
bool fogviewer_the_RAMP;
Fogviewer_FogRamp fogviewer_the_fog_ramp;
bool fogviewer_the_FROM_SKY;
float fogviewer_the_from_sky;
bool fogviewer_the_HAZE_COLOR;
bool fogviewer_the_HAZE;
vec3 fogviewer_the_haze_color;
vec3 fogviewer_the_form_shade;
vec3 fogviewer_the_form_contrast;
bool fogviewer_the_VOLUMES;
bool fogviewer_the_SURFACE_MODEL;
vec3 fogviewer_the_fog_tint;
bool fogviewer_the_START_OR_CAP;
Fogviewer_Rooms fogviewer_the_rooms;
int fogviewer_the_shaft_steps;
Fogviewer_Form fogviewer_the_form;
bool fogviewer_the_MIST;
Fogviewer_Pattern fogviewer_the_pattern;
bool fogviewer_the_CLOSE;
bool fogviewer_the_PATTERN;
float fogviewer_the_volume_count;
Fogviewer_Ground fogviewer_the_ground;
float fogviewer_the_engine_quality;
Fogviewer_BillowLight fogviewer_the_billow_light;
bool fogviewer_the_LAND_SHADOWS;
float fogviewer_the_log_anisotropy;
float fogviewer_the_lamp_anisotropy;
float fogviewer_the_glow_blur;
float fogviewer_the_even_jitter;
vec2 fogviewer_the_glow_steps;
Fogviewer_FogSettings fogviewer_the_fog;
bool fogviewer_the_LAMPS;

vec3 fogviewer_do_in_our_axes(vec3 way) {
    return vec3(dot(way, fogviewer_the_now.east), dot(way, fogviewer_the_now.up), dot(way, fogviewer_the_now.south));
}

vec3 fogviewer_do_fog_upright(FogviewerSettings settings, vec3 offset) {
    bvec3 _3121 = bvec3(abs(settings.up.x) < 0.899999976);
    vec3 side = vec3(_3121.x ? vec3(1.0, 0.0, 0.0).x : vec3(0.0, 0.0, 1.0).x, _3121.y ? vec3(1.0, 0.0, 0.0).y : vec3(0.0, 0.0, 1.0).y, _3121.z ? vec3(1.0, 0.0, 0.0).z : vec3(0.0, 0.0, 1.0).z);
    side = normalize(side - (settings.up * dot(side, settings.up)));
    return vec3(dot(offset, side), dot(offset, settings.up), dot(offset, cross(side, settings.up)));
}

Fogviewer_FogSettings fogviewer_do_fog_layers(FogviewerSettings settings) {
    Fogviewer_FogSettings layers;
    layers.fog.density = settings.density;
    layers.fog.falloff = settings.falloff;
    layers.fog.base_height = settings.base_height;
    layers.fog.constant_below_base = settings.constant_below_base > 0.5;
    layers.haze.density = settings.haze_density;
    layers.haze.falloff = settings.haze_falloff;
    layers.haze.base_height = settings.haze_base_height;
    layers.haze.constant_below_base = settings.haze_constant_below_base > 0.5;
    layers.haze_tint = settings.haze_tint;
    layers.surface_model = settings.surface_model > 0.5;
    layers.start_distance = settings.start_distance;
    layers.max_opacity = settings.max_opacity;
    layers.color = settings.color;
    layers.glow_color = settings.glow_color;
    layers.glow_exponent = settings.glow_exponent;
    FogviewerSettings param = settings;
    vec3 param_1 = settings.sun_direction;
    layers.sun_direction = normalize(fogviewer_do_fog_upright(param, param_1));
    return layers;
}

Fogviewer_FogRamp fogviewer_do_fog_ramp_of(FogviewerSettings settings) {
    Fogviewer_FogRamp ramp;
    ramp.stop0 = vec4(settings.color + ((settings.stop_0_color - settings.color) * settings.ramp), settings.stop_0_distance);
    ramp.stop1 = vec4(settings.color + ((settings.stop_1_color - settings.color) * settings.ramp), settings.stop_1_distance);
    ramp.stop2 = vec4(settings.color + ((settings.stop_2_color - settings.color) * settings.ramp), settings.stop_2_distance);
    ramp.stop3 = vec4(settings.color + ((settings.stop_3_color - settings.color) * settings.ramp), settings.stop_3_distance);
    ramp.stop4 = vec4(settings.color + ((settings.stop_4_color - settings.color) * settings.ramp), settings.stop_4_distance);
    ramp.stop5 = vec4(settings.color + ((settings.stop_5_color - settings.color) * settings.ramp), settings.stop_5_distance);
    ramp.stop6 = vec4(settings.color + ((settings.stop_6_color - settings.color) * settings.ramp), settings.stop_6_distance);
    ramp.stop7 = vec4(settings.color + ((settings.stop_7_color - settings.color) * settings.ramp), settings.stop_7_distance);
    return ramp;
}

Fogviewer_SkyGradient fogviewer_do_fog_gradient_of(FogviewerSettings settings, vec3 sun_direction) {
    Fogviewer_SkyGradient gradient;
    gradient.zenith = settings.sky_zenith;
    gradient.horizon = settings.sky_horizon;
    gradient.flush = settings.sky_flush;
    gradient.sun_direction = sun_direction;
    return gradient;
}

vec3 fogviewer_do_offset_of(vec3 place) {
    vec3 param = place - fogviewer_the_own_eye;
    return fogviewer_do_in_our_axes(param) * fogviewer_the_now.metres_per_unit;
}

void fogviewer_do_begin_form(float most_ground, float largest_bank, float nearest_bank) {
    float feature = max(fogviewer_the_now.feature_size, 0.00100000005);
    float height = 4.60519981 / max(fogviewer_the_now.falloff, 9.99999972e-10);
    vec2 lift = (vec2(-0.600000024, 0.600000024) * fogviewer_the_now.billows) + (vec2(fogviewer_the_now.metres_per_unit * dot(fogviewer_the_now.ground_low, fogviewer_the_now.up), most_ground) * fogviewer_the_now.follow_ground);
    float _8495_1 = min(((fogviewer_the_eye.y - fogviewer_the_now.base_height) - height) - lift.y, nearest_bank) / feature;
    float _8495_0 = 1000000000.0;
    float _8495 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _8495_1 : _8495_0;
    float features_away = _8495;
    float _8496_1 = 300.0 * feature;
    float _8496_0 = 0.0;
    float _8496 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _8496_1 : _8496_0;
    float _8497;
    if ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST) || fogviewer_the_SHAFTS) {
        vec3 param = fogviewer_the_now.ground_high;
        vec3 param_1 = fogviewer_the_now.ground_low;
        _8497 = length(fogviewer_do_offset_of(param) - fogviewer_do_offset_of(param_1));
    } else {
        _8497 = 0.0;
    }
    float reach = max(_8496, _8497);
    float slope = (0.600000024 * fogviewer_the_now.follow_ground + ((0.800000012 * fogviewer_the_now.billows) / feature)) + 0.00100000005;
    fogviewer_the_form = Fogviewer_Form(fogviewer_the_now.billows, fogviewer_the_now.wisps, fogviewer_the_now.follow_ground, feature, lift, slope, reach, feature * clamp(0.200000003 * features_away + (-0.600000024), 0.200000003, 1.0));
    fogviewer_the_CLOSE = features_away < 4.0;
    vec3 param_2 = fogviewer_the_now.ground_high;
    vec3 param_3 = fogviewer_the_now.ground_low;
    fogviewer_the_ground.cell = abs(fogviewer_do_offset_of(param_2).x - fogviewer_do_offset_of(param_3).x) * 0.0009765625;
    vec3 param_4 = fogviewer_the_now.grain;
    vec2 downwind = normalize(fogviewer_do_in_our_axes(param_4).xz + vec2(9.99999972e-10)) / vec2(feature);
    vec3 param_5 = fogviewer_the_now.drift + (fogviewer_the_now.wind * fogviewer_the_now.time);
    vec2 moved = fogviewer_the_eye.xz - fogviewer_do_in_our_axes(param_5).xz;
    vec2 place = vec2(dot(moved, downwind), moved.y * downwind.x + (-(moved.x * downwind.y)));
    fogviewer_the_pattern = Fogviewer_Pattern(fract(place * vec2(0.00223214296)) * 448.0, downwind, 1.0 / feature, 3.5 / (feature * fogviewer_the_now.stretch), 0.400000006, vec2(0.0), 0.0, false);
    vec3 sun = fogviewer_the_fog.sun_direction;
    vec3 _8498_1 = vec3(normalize(sun.xz + vec2(9.99999972e-10)) * 0.99940002, 0.0348999985).xzy;
    vec3 _8498_0 = sun;
    vec3 _8498 = (sun.y < 0.0348999985) ? _8498_1 : _8498_0;
    sun = _8498;
    float contrast = fogviewer_the_now.billows / (0.0299999993 * feature + (height * 0.0833333358 + fogviewer_the_now.billows));
    fogviewer_the_billow_light = Fogviewer_BillowLight(sun, contrast, 0.349999994 * fogviewer_the_now.billows, max(2.0 * feature, largest_bank));
    fogviewer_the_form_contrast = fogviewer_the_now.form_contrast;
    fogviewer_the_form_shade = fogviewer_the_now.form_shade;
}

float fogviewer_do_ground_under(vec3 offset) {
    vec3 param = fogviewer_the_now.ground_low;
    vec3 first = fogviewer_do_offset_of(param);
    vec3 param_1 = fogviewer_the_now.ground_high;
    vec3 last = fogviewer_do_offset_of(param_1);
    return fogviewer_the_eye.y + mix(first.y, last.y, fogviewer_ground((offset.xz - first.xz) / (last.xz - first.xz)));
}

Fogviewer_FogRay fogviewer_do_fog_ray_to(vec3 eye, vec3 place) {
    Fogviewer_FogRay ray;
    ray.span = length(place - eye);
    ray.direction = (place - eye) / vec3(max(ray.span, 9.99999968e-21));
    ray.eye_height = eye.y;
    ray.end_height = place.y;
    return ray;
}

float fogviewer_do_fog_extinction(Fogviewer_FogLayer layer, float above_base) {
    return layer.density * exp(min((-layer.falloff) * above_base, 40.0));
}

float fogviewer_do_fog_mean_decay(float x) {
    float small = min(x, 0.100000001);
    float mean = (-small) * ((-small) * ((-small) * 0.0408300012 + 0.166666672) + 0.5) + 1.0;
    if (x > 0.100000001) {
        mean = (1.0 - exp(-x)) / x;
    }
    return mean;
}

float fogviewer_do_fog_layer_depth(Fogviewer_FogLayer layer, Fogviewer_FogRay ray, float start) {
    float span = max(ray.span - start, 0.0);
    float first = ray.direction.y * start + (ray.eye_height - layer.base_height);
    float last = ray.end_height - layer.base_height;
    float lower = min(first, last);
    float rise = abs(last - first);
    float below = 0.0;
    float above = 1.0;
    if (layer.constant_below_base && (lower < 0.0)) {
        float upper = max(max(first, last), 0.0);
        below = (-lower) / (upper - lower);
        above = upper / (upper - lower);
        lower = 0.0;
        rise = upper;
    }
    Fogviewer_FogLayer param = layer;
    float param_1 = lower;
    float param_2 = layer.falloff * rise;
    return (span * fogviewer_do_fog_extinction(param, param_1)) * (above * fogviewer_do_fog_mean_decay(param_2) + below);
}

float fogviewer_do_fog_depth_upward(Fogviewer_FogLayer layer, float first, float last) {
    vec3 param = vec3(0.0, first, 0.0);
    vec3 param_1 = vec3(0.0, last, 0.0);
    Fogviewer_FogLayer param_2 = layer;
    Fogviewer_FogRay param_3 = fogviewer_do_fog_ray_to(param, param_1);
    float param_4 = 0.0;
    return sign(last - first) * fogviewer_do_fog_layer_depth(param_2, param_3, param_4);
}

float fogviewer_do_fog_depth_above(Fogviewer_FogLayer layer, float height, float ground) {
    float if_thin = (8.0 * max(layer.falloff - layer.density, 0.0)) / max(layer.falloff * layer.falloff, 1.00000005e-18);
    Fogviewer_FogLayer param = layer;
    float param_1 = height;
    float param_2 = (30000000.0 * min(layer.falloff, 0.00100000005) + (max(layer.base_height, ground) + 1500.0)) + if_thin;
    return fogviewer_do_fog_depth_upward(param, param_1, param_2);
}

vec3 fogviewer_do_fog_sun_left(Fogviewer_FogLight light, vec3 depth) {
    return exp(depth * ((-1.0) / light.sun_height));
}

Fogviewer_Diffuse fogviewer_do_fog_diffuse(Fogviewer_FogLight light, vec3 sky) {
    float height = light.sun_height;
    vec3 beam = light.sun * height;
    vec3 column = light.at_ground * (1.0 - light.forwardness);
    vec3 entering = (beam * 0.25) * (vec3(3.0 * height + 2.0) + (light.sun_at_ground * ((-3.0) * height + 2.0))) + sky;
    Fogviewer_Diffuse diffuse;
    diffuse.flow = entering / (vec3(1.56862748) + column);
    diffuse.level = ((beam * (0.75 * height + 0.5)) + sky) - (diffuse.flow * 0.666666687);
    vec3 falling = (beam * ((-0.75) * height + 0.5)) * light.sun_at_ground + (diffuse.flow * (vec3(0.666666687) - column) + diffuse.level);
    diffuse.ground = falling * 0.150000006;
    return diffuse;
}

Fogviewer_FogLight fogviewer_do_fog_light_over(FogviewerSettings settings, Fogviewer_FogSettings layers, float height, float under_eye, float follow) {
    float rise = clamp(layers.sun_direction.y, 0.0, 1.0);
    Fogviewer_FogLight light;
    light.sun = settings.sun_light * clamp(15.0 * layers.sun_direction.y + 1.0, 0.0, 1.0);
    light.sky = settings.sky_light;
    light.direction = layers.sun_direction;
    light.sun_height = sqrt(rise * rise + (0.00122500001 * ((-rise) * rise + 1.0)));
    light.anisotropy = settings.anisotropy * (0.5 * settings.sun_sharpness + 0.5);
    light.scale = (-settings.anisotropy) * settings.anisotropy + 1.0;
    light.forwardness = settings.anisotropy / (1.0 + settings.anisotropy);
    float ground = settings.ground_height;
    float floor_of_fog = (1.0 - follow) * ground;
    float lowest = min(ground, height - 0.100000001);
    Fogviewer_FogLayer param = layers.fog;
    float param_1 = (-follow) * under_eye + height;
    float param_2 = floor_of_fog;
    Fogviewer_FogLayer param_3 = layers.haze;
    float param_4 = height;
    float param_5 = ground;
    vec3 at_eye = vec3(fogviewer_do_fog_depth_above(param, param_1, param_2)) + (layers.haze_tint * fogviewer_do_fog_depth_above(param_3, param_4, param_5));
    Fogviewer_FogLayer param_6 = layers.fog;
    float param_7 = (-follow) * ground + lowest;
    float param_8 = floor_of_fog;
    Fogviewer_FogLayer param_9 = layers.haze;
    float param_10 = lowest;
    float param_11 = ground;
    vec3 at_ground = vec3(fogviewer_do_fog_depth_above(param_6, param_7, param_8)) + (layers.haze_tint * fogviewer_do_fog_depth_above(param_9, param_10, param_11));
    vec3 shrunk = vec3(light.scale * 10000.0) / max(abs(at_eye) * light.scale, vec3(10000.0));
    light.at_start = shrunk * at_eye;
    light.at_ground = clamp(shrunk * at_ground, vec3(0.0), vec3(10000000.0));
    Fogviewer_FogLight param_12 = light;
    vec3 param_13 = max(light.at_start, vec3(0.0));
    light.sun_at_start = fogviewer_do_fog_sun_left(param_12, param_13);
    Fogviewer_FogLight param_14 = light;
    vec3 param_15 = light.at_ground;
    light.sun_at_ground = fogviewer_do_fog_sun_left(param_14, param_15);
    Fogviewer_FogLight param_16 = light;
    vec3 param_17 = light.sky;
    light.diffuse = fogviewer_do_fog_diffuse(param_16, param_17);
    Fogviewer_FogLight param_18 = light;
    vec3 param_19 = vec3(0.0);
    light.of_sun = fogviewer_do_fog_diffuse(param_18, param_19);
    return light;
}

Fogviewer_SoftSky fogviewer_do_fog_sky_of(FogviewerSettings settings, Fogviewer_FogLight light, float height, float handedness) {
    vec2 bearing = light.direction.xz / vec2(max(length(light.direction.xz), 9.99999972e-10));
    Fogviewer_SoftSky sky;
    sky.everywhere = settings.sky_light * settings.sky_everywhere;
    sky.low = settings.sky_light * settings.sky_low;
    sky.sunward = settings.sky_light * settings.sky_sunward;
    sky.sun_bearing = (bearing * cos(settings.sky_turn)) + ((vec2(-bearing.y, bearing.x) * handedness) * sin(settings.sky_turn));
    sky.dip = max(height - settings.ground_height, 1.0) * 1.99999995e-05;
    return sky;
}

float fogviewer_do_fog_shadow_depth(FogviewerSettings settings, Fogviewer_FogLight light) {
    return (0.899999976 * settings.sun_sharpness) * exp((-0.5) * max(light.at_start.y, 0.0));
}

void fogviewer_do_begin(FogviewerSettings given_1, vec3 from) {
    fogviewer_the_now = given_1;
    fogviewer_the_own_eye = from;
    vec3 param = from;
    fogviewer_the_eye = fogviewer_do_in_our_axes(param) * fogviewer_the_now.metres_per_unit;
    FogviewerSettings param_1 = fogviewer_the_now;
    fogviewer_the_fog = fogviewer_do_fog_layers(param_1);
    vec3 param_2 = fogviewer_the_now.sun_direction;
    fogviewer_the_fog.sun_direction = normalize(fogviewer_do_in_our_axes(param_2));
    fogviewer_the_LIT = fogviewer_the_now.lit > 0.5;
    fogviewer_the_SURFACE_MODEL = fogviewer_the_fog.surface_model;
    bool _8719 = fogviewer_the_now.start_distance > 0.0;
    bool _8726_1 = fogviewer_the_now.max_opacity < 1.0;
    bool _8726_0 = _8719;
    bool _8726 = (!_8719) ? _8726_1 : _8726_0;
    fogviewer_the_START_OR_CAP = _8726;
    fogviewer_the_HAZE = fogviewer_the_now.haze_density > 0.0;
    fogviewer_the_PATTERN = (fogviewer_the_now.billows + fogviewer_the_now.wisps) > 0.0;
    fogviewer_the_MIST = fogviewer_the_now.follow_ground > 0.0;
    fogviewer_the_VOLUMES = fogviewer_the_now.bank_count > 0.5;
    fogviewer_the_FORM = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN) || (FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) || (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES);
    fogviewer_the_LAMPS = fogviewer_the_now.lamp_count > 0.5;
    fogviewer_the_SHAFTS = (fogviewer_the_now.shafts * fogviewer_the_now.sun_shadows) > 0.5;
    bool _8762_1 = fogviewer_the_now.sun_shadows > 0.5;
    bool _8762_0 = (FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN);
    bool _8762 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _8762_1 : _8762_0;
    fogviewer_the_LAND_SHADOWS = _8762;
    fogviewer_the_RAMP = fogviewer_the_now.ramp > 0.0;
    fogviewer_the_HAZE_COLOR = fogviewer_the_now.haze_colored > 0.0;
    fogviewer_the_FROM_SKY = fogviewer_the_now.from_sky > 0.0;
    FogviewerSettings param_3 = fogviewer_the_now;
    fogviewer_the_fog_ramp = fogviewer_do_fog_ramp_of(param_3);
    fogviewer_the_haze_color = mix(fogviewer_the_now.color, fogviewer_the_now.haze_color, vec3(fogviewer_the_now.haze_colored));
    fogviewer_the_from_sky = fogviewer_the_now.from_sky;
    FogviewerSettings param_4 = fogviewer_the_now;
    vec3 param_5 = fogviewer_the_fog.sun_direction;
    fogviewer_the_sky_gradient = fogviewer_do_fog_gradient_of(param_4, param_5);
    fogviewer_the_end_distance = fogviewer_the_now.end_distance;
    fogviewer_the_volume_count = fogviewer_the_now.bank_count;
    fogviewer_the_engine_quality = max(fogviewer_the_now.quality, 0.25);
    fogviewer_the_shaft_steps = int(12.0 * fogviewer_the_engine_quality);
    float largest = 0.0;
    float nearest = 1000000000.0;
    FogviewerBank bank;
    vec3 param_6;
    int index = 0;
    while (index < int(fogviewer_the_now.bank_count)) {
        bank = fogviewer_bank(index);
        largest = max(largest, max(max(bank.size.x, bank.size.y), bank.size.z));
        param_6 = bank.position;
        nearest = min(nearest, (-0.5) * length(bank.size.xz) + length(fogviewer_do_offset_of(param_6).xz));
        index++;
        continue;
    }
    float most_ground = fogviewer_the_now.metres_per_unit * dot(fogviewer_the_now.ground_high, fogviewer_the_now.up);
    float param_7 = most_ground;
    float param_8 = largest;
    float param_9 = nearest;
    fogviewer_do_begin_form(param_7, param_8, param_9);
    fogviewer_the_shaft_darkness = fogviewer_the_now.shaft_darkness;
    if ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) {
        float _8697;
        if ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) {
            vec3 param_10 = vec3(0.0);
            _8697 = min(fogviewer_do_ground_under(param_10), fogviewer_the_eye.y);
        } else {
            _8697 = 0.0;
        }
        float under_eye = _8697;
        fogviewer_the_eye_above_level = (-fogviewer_the_now.follow_ground) * under_eye + (fogviewer_the_eye.y - fogviewer_the_now.base_height);
        FogviewerSettings param_11 = fogviewer_the_now;
        Fogviewer_FogSettings param_12 = fogviewer_the_fog;
        float param_13 = fogviewer_the_eye.y;
        float param_14 = under_eye;
        float param_15 = fogviewer_the_now.follow_ground;
        fogviewer_the_fog_light = fogviewer_do_fog_light_over(param_11, param_12, param_13, param_14, param_15);
        FogviewerSettings param_16 = fogviewer_the_now;
        Fogviewer_FogLight param_17 = fogviewer_the_fog_light;
        float param_18 = fogviewer_the_eye.y;
        float param_19 = dot(cross(fogviewer_the_now.east, fogviewer_the_now.up), fogviewer_the_now.south);
        fogviewer_the_soft_sky = fogviewer_do_fog_sky_of(param_16, param_17, param_18, param_19);
        fogviewer_the_fog_tint = fogviewer_the_now.tint;
        fogviewer_the_mean_sunlit = fogviewer_the_now.sunlit;
        FogviewerSettings param_20 = fogviewer_the_now;
        Fogviewer_FogLight param_21 = fogviewer_the_fog_light;
        fogviewer_the_shaft_darkness = fogviewer_do_fog_shadow_depth(param_20, param_21);
    }
    fogviewer_the_lamp_anisotropy = fogviewer_the_now.anisotropy;
    fogviewer_the_log_anisotropy = log(max(fogviewer_the_now.anisotropy, 9.99999997e-07));
    fogviewer_the_glow_steps = vec2(2.0, 4.0) * sqrt(fogviewer_the_engine_quality);
    fogviewer_the_even_jitter = 0.5;
    fogviewer_the_glow_blur = 0.00100000005;
}

Fogviewer_FogRay fogviewer_do_fog_ray_to_sky(vec3 eye, vec3 direction) {
    Fogviewer_FogRay ray;
    ray.span = 9.99999984e+17;
    ray.direction = direction;
    ray.eye_height = eye.y;
    float climb = direction.y;
    if (climb <= 0.0) {
        climb -= 9.99999972e-10;
    }
    ray.end_height = climb * 9.99999984e+17 + eye.y;
    return ray;
}

Fogviewer_Ray fogviewer_do_ray_from_eye(vec3 direction, float range) {
    vec3 param = fogviewer_the_eye;
    vec3 param_1 = direction;
    Fogviewer_FogRay path = fogviewer_do_fog_ray_to_sky(param, param_1);
    if (range != 0.0) {
        path.span = abs(range);
        path.end_height = direction.y * abs(range) + fogviewer_the_eye.y;
    }
    return Fogviewer_Ray(vec3(0.0), path, false, range > 0.0);
}

float fogviewer_do_default_sunlit() {
    return (FOGVIEWER_HAS_LIT && fogviewer_the_LIT) ? fogviewer_the_mean_sunlit : 1.0;
}

float fogviewer_do_fog_surface_depth(Fogviewer_FogLayer layer, Fogviewer_FogRay ray) {
    float hidden = exp((-layer.falloff) * max(ray.end_height - layer.base_height, 0.0));
    bool _2185 = ray.span >= 9.99999984e+17;
    bool _2191_1 = ray.direction.y > 0.0;
    bool _2191_0 = _2185;
    bool _2191 = (_2185) ? _2191_1 : _2191_0;
    if (_2191) {
        hidden = 0.0;
    }
    return -log(max(1.0 - hidden, 1e-30));
}

float fogviewer_do_own_depth(Fogviewer_FogSettings settings, Fogviewer_FogRay ray, bool of_fog) {
    if (of_fog && settings.surface_model) {
        Fogviewer_FogLayer param = settings.fog;
        Fogviewer_FogRay param_1 = ray;
        return fogviewer_do_fog_surface_depth(param, param_1);
    }
    Fogviewer_FogLayer _4382;
    if (of_fog) {
        _4382 = settings.fog;
    } else {
        _4382 = settings.haze;
    }
    Fogviewer_FogLayer param_2 = _4382;
    Fogviewer_FogRay param_3 = ray;
    float param_4 = settings.start_distance;
    return fogviewer_do_fog_layer_depth(param_2, param_3, param_4);
}

Fogviewer_Passage fogviewer_do_passage_through(Fogviewer_FogLayer layer, Fogviewer_FogRay ray, float start) {
    float above = ray.direction.y * start + (ray.eye_height - layer.base_height);
    float _4230_1 = max(ray.direction.y, 9.99999972e-10);
    float _4230_0 = min(ray.direction.y, -9.99999972e-10);
    float _4230 = (ray.direction.y > 0.0) ? _4230_1 : _4230_0;
    float climb = _4230;
    Fogviewer_Passage passage = Fogviewer_Passage(max(layer.density, 9.99999968e-21), 0.0, 0.0, 0.0, (-layer.falloff) * climb, 1.00000002e+30);
    if (layer.constant_below_base && (above < 0.0)) {
        float _4231_1 = ((-above) / climb) * passage.density;
        float _4231_0 = 1.00000002e+30;
        float _4231 = (climb > 0.0) ? _4231_1 : _4231_0;
        passage.first_depth = _4231;
        above = 0.0;
    }
    float exponent = clamp((-layer.falloff) * above, -30.0, 40.0);
    passage.empty = max(layer.falloff * above + (-30.0), 0.0) / max(passage.growth, 9.99999968e-21);
    passage.extinction = passage.density * exp(exponent);
    if (layer.constant_below_base && (climb < 0.0)) {
        float param = -exponent;
        passage.varying_depth = (passage.density * fogviewer_do_fog_mean_decay(param)) * (((-above) / climb) - passage.empty);
    }
    return passage;
}

float fogviewer_do_distance_to_depth(Fogviewer_Passage passage, Fogviewer_FogLayer layer, inout float depth) {
    float constant_part = 0.0;
    if (layer.constant_below_base) {
        float varying_part = clamp(depth - passage.first_depth, 0.0, passage.varying_depth);
        constant_part = (depth - varying_part) / passage.density;
        depth = varying_part;
    }
    float even = depth / passage.extinction;
    float bend = even * passage.growth;
    float _4330_1 = even;
    float _4330_0 = log(max(1.0 + bend, 1e-30)) / passage.growth;
    float _4330 = (abs(bend) < 0.00100000005) ? _4330_1 : _4330_0;
    float varied = _4330;
    return (constant_part + passage.empty) + ((bend > (-1.0)) ? varied : 9.99999984e+17);
}

vec3 fogviewer_do_in_their_world(vec3 offset) {
    return fogviewer_the_own_eye + ((((fogviewer_the_now.east * offset.x) + (fogviewer_the_now.up * offset.y)) + (fogviewer_the_now.south * offset.z)) / vec3(fogviewer_the_now.metres_per_unit));
}

float fogviewer_do_fog_faded(float range, float end_distance) {
    return smoothstep(0.600000024 * end_distance, end_distance, range);
}

float fogviewer_do_faded_at(float range) {
    float param = abs(range);
    float param_1 = fogviewer_the_end_distance;
    float _3657 = fogviewer_do_fog_faded(param, param_1);
    return _3657;
}

float fogviewer_do_sunlight_in_air(vec3 offset, float softer) {
    vec3 param = offset;
    float param_1 = length(offset);
    return mix(fogviewer_sunlight(fogviewer_do_in_their_world(param)), 1.0, fogviewer_do_faded_at(param_1));
}

float fogviewer_do_skylight_at(vec3 offset) {
    float _4173 = 1.0;
    return _4173;
}

Fogviewer_Exposed fogviewer_do_exposed_share(Fogviewer_FogSettings settings, Fogviewer_Ray whole, float jitter, float fog_range, float fog_transmittance) {
    bool _4418 = !fogviewer_the_SHAFTS;
    bool _4421_1 = true;
    bool _4421_0 = _4418;
    bool _4421 = (_4418) ? _4421_1 : _4421_0;
    if (_4421) {
        return Fogviewer_Exposed(fogviewer_do_default_sunlit(), 1.0);
    }
    Fogviewer_FogRay ray = whole.path;
    float start = settings.start_distance;
    Fogviewer_FogSettings param = settings;
    Fogviewer_FogRay param_1 = ray;
    bool param_2 = true;
    float by_fog = 1.0 - exp(-fogviewer_do_own_depth(param, param_1, param_2));
    Fogviewer_FogSettings param_3 = settings;
    Fogviewer_FogRay param_4 = ray;
    bool param_5 = false;
    float by_haze = 1.0 - exp(-fogviewer_do_own_depth(param_3, param_4, param_5));
    float _4407_1 = sqrt(by_fog) / max(sqrt(by_fog) + sqrt(by_haze), 9.99999968e-21);
    float _4407_0 = 1.0;
    float _4407 = (fogviewer_the_HAZE) ? _4407_1 : _4407_0;
    float for_fog = _4407;
    Fogviewer_FogLayer param_6 = settings.fog;
    Fogviewer_FogRay param_7 = ray;
    float param_8 = start;
    Fogviewer_Passage fog_passage = fogviewer_do_passage_through(param_6, param_7, param_8);
    Fogviewer_FogLayer param_9 = settings.haze;
    Fogviewer_FogRay param_10 = ray;
    float param_11 = start;
    Fogviewer_Passage haze_passage = fogviewer_do_passage_through(param_9, param_10, param_11);
    vec3 sums = vec3(9.99999968e-21);
    float _4408;
    float _4409;
    Fogviewer_FogLayer _4410;
    Fogviewer_Passage _4411;
    Fogviewer_FogLayer _4412;
    float _4413;
    float _4414;
    for (int i = 0; i < fogviewer_the_shaft_steps; i++) {
        float along = (float(i) + jitter) / float(fogviewer_the_shaft_steps);
        bool of_fog = (!fogviewer_the_HAZE) || (along < for_fog);
        if (of_fog) {
            _4408 = by_fog / max(for_fog, 9.99999968e-21);
        } else {
            _4408 = by_haze / max(1.0 - for_fog, 9.99999968e-21);
        }
        float weight = _4408;
        if (of_fog) {
            _4409 = along;
        } else {
            _4409 = 1.0 - along;
        }
        float depth = -log(max((-weight) * _4409 + 1.0, 9.99999972e-10));
        if (of_fog) {
            _4410 = settings.fog;
        } else {
            _4410 = settings.haze;
        }
        Fogviewer_FogLayer layer = _4410;
        if (of_fog) {
            _4411 = fog_passage;
        } else {
            _4411 = haze_passage;
        }
        Fogviewer_Passage param_12 = _4411;
        Fogviewer_FogLayer param_13 = layer;
        float param_14 = depth;
        float _4533 = fogviewer_do_distance_to_depth(param_12, param_13, param_14);
        float range = start + _4533;
        range = min((of_fog && settings.surface_model) ? 9.99999984e+17 : range, min(ray.span, 10000000.0));
        bool _4555_1 = !settings.surface_model;
        bool _4555_0 = of_fog;
        bool _4555 = (!of_fog) ? _4555_1 : _4555_0;
        bool _4556_1 = _4555;
        bool _4556_0 = fogviewer_the_HAZE;
        bool _4556 = (fogviewer_the_HAZE) ? _4556_1 : _4556_0;
        if (_4556) {
            Fogviewer_FogRay part = Fogviewer_FogRay(ray.direction, range, ray.eye_height, ray.direction.y * range + ray.eye_height);
            if (of_fog) {
                _4412 = settings.haze;
            } else {
                _4412 = settings.fog;
            }
            Fogviewer_FogLayer param_15 = _4412;
            Fogviewer_FogRay param_16 = part;
            float param_17 = start;
            weight *= exp(-fogviewer_do_fog_layer_depth(param_15, param_16, param_17));
        }
        weight *= ((range > fog_range) ? fog_transmittance : 1.0);
        vec3 offset = whole.origin + (ray.direction * range);
        if (fogviewer_the_SHAFTS) {
            vec3 param_18 = offset;
            float param_19 = 0.0;
            _4413 = fogviewer_do_sunlight_in_air(param_18, param_19);
        } else {
            _4413 = 0.0;
        }
        if ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) {
            vec3 param_20 = offset;
            _4414 = fogviewer_do_skylight_at(param_20);
        } else {
            _4414 = 1.0;
        }
        sums += (vec3(_4413, _4414, 1.0) * (fogviewer_the_HAZE ? weight : 1.0));
    }
    float _4415;
    if (fogviewer_the_SHAFTS) {
        _4415 = sums.x / sums.z;
    } else {
        _4415 = fogviewer_do_default_sunlit();
    }
    float _4416 = 1.0;
    return Fogviewer_Exposed(_4415, _4416);
}

Fogviewer_Shading fogviewer_do_shadowed(Fogviewer_Shading shading, Fogviewer_Exposed exposed) {
    float _3710_1 = (-fogviewer_the_shaft_darkness) * (1.0 - exposed.sun) + 1.0;
    float _3710_0 = 1.0;
    float _3710 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT) || fogviewer_the_SHAFTS) ? _3710_1 : _3710_0;
    float left = _3710;
    float _3711_1 = exposed.sun;
    float _3711_0 = exposed.sun * exposed.sky;
    float _3711 = (fogviewer_the_SHAFTS) ? _3711_1 : _3711_0;
    float beam = _3711;
    float _3712_1 = exposed.sky;
    float _3712_0 = left;
    float _3712 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _3712_1 : _3712_0;
    return Fogviewer_Shading(shading.beam * beam, (shading.diffuse * left) * exposed.sky, shading.ambient * _3712);
}

Fogviewer_Marched fogviewer_do_smooth_air(Fogviewer_Exposed exposed) {
    Fogviewer_Shading param = Fogviewer_Shading(1.0, 1.0, 1.0);
    Fogviewer_Exposed param_1 = exposed;
    return Fogviewer_Marched(fogviewer_do_shadowed(param, param_1), 0.0, vec2(0.0), Fogviewer_LayerDepths(0.0, 0.0, 0.0, 0.0));
}

Fogviewer_Marched fogviewer_do_march_clear_of_form(Fogviewer_FogSettings settings, Fogviewer_Ray ray, float jitter) {
    Fogviewer_FogSettings param = settings;
    Fogviewer_Ray param_1 = ray;
    float param_2 = jitter;
    float param_3 = 9.99999984e+17;
    float param_4 = 1.0;
    Fogviewer_Exposed param_5 = fogviewer_do_exposed_share(param, param_1, param_2, param_3, param_4);
    Fogviewer_Marched marched = fogviewer_do_smooth_air(param_5);
    Fogviewer_FogLayer param_6 = settings.fog;
    Fogviewer_FogRay param_7 = ray.path;
    float param_8 = settings.start_distance;
    marched.fog_depth = fogviewer_do_fog_layer_depth(param_6, param_7, param_8);
    return marched;
}

Fogviewer_StepRules fogviewer_do_rules_to_eye() {
    float finer = fogviewer_the_engine_quality;
    return Fogviewer_StepRules(0.0109999999 / finer, 10.0 * finer, 18.0 * finer, 3.0, 8.0 * finer, 0.800000012, 0.0299999993, 1.0, 0.200000003, false);
}

vec4 fogviewer_do_volume_ball(int row) {
    FogviewerBank bank = fogviewer_bank(row);
    vec3 param = bank.position;
    vec3 centre = fogviewer_do_offset_of(param);
    return vec4(centre, 0.25999999 * dot(bank.size, bank.size) + (9.99999997e-07 * dot(centre, centre)));
}

Fogviewer_VolumeSet fogviewer_do_volumes_near(vec3 origin, vec3 direction, float span) {
    uint found_1 = 0u;
    uint _5250;
    for (int row = 0; row < int(fogviewer_the_volume_count); row++) {
        int param = row;
        vec4 ball = fogviewer_do_volume_ball(param);
        vec3 apart = ball.xyz - origin;
        apart -= (direction * clamp(dot(apart, direction), 0.0, span));
        if (dot(apart, apart) < ball.w) {
            _5250 = 1u << uint(row);
        } else {
            _5250 = 0u;
        }
        found_1 |= _5250;
    }
    return Fogviewer_VolumeSet(found_1, 0u, 0.0);
}

bool fogviewer_do_minds_rooms(Fogviewer_StepRules rules) {
    return false;
}

vec2 fogviewer_do_rooms_along(vec3 origin, vec3 direction) {
    bvec3 _4182 = lessThan(abs(direction), vec3(9.99999968e-21));
    vec3 per_metre = vec3(1.0) / vec3(_4182.x ? vec3(9.99999968e-21).x : direction.x, _4182.y ? vec3(9.99999968e-21).y : direction.y, _4182.z ? vec3(9.99999968e-21).z : direction.z);
    vec3 low = (fogviewer_the_rooms.low - origin) * per_metre;
    vec3 high = (fogviewer_the_rooms.high - origin) * per_metre;
    vec3 first = min(low, high);
    vec3 last = max(low, high);
    return vec2(max(max(first.x, first.y), max(first.z, 0.0)), min(min(last.x, last.y), last.z));
}

float fogviewer_do_beyond(float range) {
    return range * 1.00000036;
}

float fogviewer_do_limited_by_rooms(Fogviewer_RayMarch march, float next) {
    vec2 span = march.among_rooms;
    Fogviewer_StepRules param = march.rules;
    bool _5552 = !fogviewer_do_minds_rooms(param);
    bool _5561_1 = span.x >= span.y;
    bool _5561_0 = _5552;
    bool _5561 = (!_5552) ? _5561_1 : _5561_0;
    bool _5570_1 = march.range >= span.y;
    bool _5570_0 = _5561;
    bool _5570 = (!_5561) ? _5570_1 : _5570_0;
    if (_5570) {
        return next;
    }
    float _5545_1 = march.jitter + 0.00100000005;
    float _5545_0 = 1.0;
    float _5545 = (march.range == span.x) ? _5545_1 : _5545_0;
    float ahead = (march.rules.room_growth * (5.0 * fogviewer_the_rooms.cell + (march.range - span.x))) * _5545;
    float _5546;
    if (march.range < span.x) {
        _5546 = span.x;
    } else {
        float param_1 = march.range;
        _5546 = min(fogviewer_do_beyond(param_1) + ahead, span.y);
    }
    return min(next, _5546);
}

float fogviewer_do_thinning_at(Fogviewer_FogLayer layer, float above) {
    return exp(min((-layer.falloff) * above, layer.constant_below_base ? 0.0 : 40.0));
}

Fogviewer_RayMarch fogviewer_do_begin_march(Fogviewer_FogLayer layer, Fogviewer_Ray ray, float start, Fogviewer_StepRules rules, float step_bias, float jitter) {
    Fogviewer_RayMarch march;
    march.layer = layer;
    march.rules = rules;
    march.origin = ray.origin;
    march.direction = ray.path.direction;
    bool _5641 = ray.path.span < 9.99999984e+17;
    bool _5648_1 = march.direction.y > 0.0;
    bool _5648_0 = _5641;
    bool _5648 = (!_5641) ? _5648_1 : _5648_0;
    march.direction.y -= (_5648 ? 0.0 : 9.99999972e-10);
    march.span = ray.path.span;
    march.range = min(start, march.span);
    march.step_bias = step_bias;
    march.jitter = jitter;
    march.fog_top = log(max((layer.density * fogviewer_the_form.feature) / rules.empty_depth, 12.0)) / max(layer.falloff, 9.99999972e-10);
    bool _5687_1 = march.span > 0.0;
    bool _5687_0 = (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES);
    bool _5687 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _5687_1 : _5687_0;
    Fogviewer_VolumeSet _5620;
    if (_5687) {
        vec3 param = march.origin;
        vec3 param_1 = march.direction;
        float param_2 = march.span;
        _5620 = fogviewer_do_volumes_near(param, param_1, param_2);
    } else {
        _5620 = Fogviewer_VolumeSet(0u, 0u, 0.0);
    }
    march.volumes = _5620;
    float above = ray.path.eye_height - layer.base_height;
    float _5621_1 = max(march.direction.y, 9.99999972e-10);
    float _5621_0 = min(march.direction.y, -9.99999972e-10);
    float _5621 = (march.direction.y > 0.0) ? _5621_1 : _5621_0;
    float climb = _5621;
    float to_top = ((fogviewer_the_form.lift.y + march.fog_top) - above) / climb;
    march.last = min(min(march.span, fogviewer_the_form.reach), (climb > 0.0) ? to_top : 9.99999984e+17);
    march.first = max(march.range, (climb > 0.0) ? 0.0 : to_top);
    float _5622_1 = march.first;
    float _5622_0 = march.span;
    float _5622 = (march.first < march.last) ? _5622_1 : _5622_0;
    march.first = _5622;
    bool _5761 = climb < 0.0;
    bool _5769_1 = above < fogviewer_the_form.lift.x;
    bool _5769_0 = _5761;
    bool _5769 = (!_5761) ? _5769_1 : _5769_0;
    float _5623_1 = max((fogviewer_the_form.lift.x - above) * min(1.0 / climb, 0.0), 0.0);
    float _5623_0 = 9.99999984e+17;
    float _5623 = (_5769) ? _5623_1 : _5623_0;
    float to_bottom = _5623;
    bool _5797_1 = fogviewer_the_form.wisps > 0.0;
    bool _5797_0 = (FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN);
    bool _5797 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _5797_1 : _5797_0;
    float _5624_1 = fogviewer_the_form.feature;
    float _5624_0 = 0.0;
    float _5624 = (_5797) ? _5624_1 : _5624_0;
    float seen = min(march.last, (to_bottom + (6.0 / max(layer.density, 9.99999996e-13))) + _5624);
    float growing = log(max((seen + step_bias) / (march.first + step_bias), 1.0));
    march.growth = max(clamp(rules.growth, growing / rules.max_steps, growing / rules.min_steps), 0.0199999996 * rules.growth);
    march.hidden = false;
    bool _5840_1 = march.volumes._all == 0u;
    bool _5840_0 = rules.exact;
    bool _5840 = (rules.exact) ? _5840_1 : _5840_0;
    if (_5840) {
        Fogviewer_FogLayer least = layer;
        least.base_height += fogviewer_the_form.lift.x;
        Fogviewer_FogLayer param_3 = least;
        Fogviewer_FogRay param_4 = ray.path;
        float param_5 = start;
        march.hidden = (fogviewer_do_fog_layer_depth(param_3, param_4, param_5) * ((-0.899999976) * fogviewer_the_form.wisps + 1.0)) > 10.0;
        march.growth *= (march.hidden ? 8.0 : 1.0);
    }
    march.ground_correction = 0.0;
    if ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST) && ray.ends_on_land) {
        vec3 param_6 = march.origin + (march.direction * march.span);
        float missed = ray.path.end_height - fogviewer_do_ground_under(param_6);
        float most = 0.0199999996 * march.span + (0.200000003 * fogviewer_the_ground.cell);
        float _5625_1 = missed / max(march.span, 0.00100000005);
        float _5625_0 = 0.0;
        float _5625 = (abs(missed) < most) ? _5625_1 : _5625_0;
        march.ground_correction = _5625;
    }
    Fogviewer_StepRules param_7 = rules;
    vec2 _5626;
    if (fogviewer_do_minds_rooms(param_7)) {
        vec3 param_8 = march.origin;
        vec3 param_9 = march.direction;
        _5626 = fogviewer_do_rooms_along(param_8, param_9);
    } else {
        _5626 = vec2(0.0);
    }
    march.among_rooms = _5626;
    float _5627_1 = march.range;
    float _5627_0 = march.first;
    float _5627 = (march.volumes._all != 0u) ? _5627_1 : _5627_0;
    Fogviewer_RayMarch param_10 = march;
    float param_11 = _5627;
    march.next = fogviewer_do_limited_by_rooms(param_10, param_11);
    float _5628_1 = fogviewer_the_form.lift.y;
    float _5628_0 = 0.0;
    float _5628 = ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) ? _5628_1 : _5628_0;
    march.field = Fogviewer_Field((climb * march.range + above) - _5628, 1.0, 0.0);
    Fogviewer_FogLayer param_12 = layer;
    float param_13 = march.field.above;
    march.thinning = fogviewer_do_thinning_at(param_12, param_13);
    march.added = 0.0;
    march.depth = 0.0;
    march.turns_left = 28000.0;
    march.done = false;
    return march;
}

vec2 fogviewer_do_bend(vec2 place, vec2 periods) {
    vec2 phase = fract(place.yx * (periods * vec2(0.00223214296))) - vec2(0.5);
    return phase * (vec2(8.0) - (abs(phase) * 16.0));
}

vec2 fogviewer_do_sheet_texel(vec2 place) {
    return fogviewer_sheet(place);
}

vec4 fogviewer_do_solid_texel(vec2 place) {
    return vec4(fogviewer_solid(place), fogviewer_solid(place + vec2(0.0, 0.03125)));
}

vec2 fogviewer_do_solid_at(vec3 tiles) {
    float slice = 32.0 * fract(tiles.y);
    vec2 param = vec2(tiles.x, (tiles.z + floor(slice)) * 0.03125);
    vec4 pair = fogviewer_do_solid_texel(param);
    return mix(pair.xy, pair.zw, vec2(fract(slice))) * vec2(1.0, 16.0) + vec2(-0.5, -0.0);
}

vec2 fogviewer_do_pattern_in(Fogviewer_Pattern pattern, vec2 place, float height, vec2 features_away, bool detailed) {
    vec2 param = place;
    vec2 param_1 = vec2(3.0, 5.0);
    vec2 param_2 = place * vec2(0.03125) + (fogviewer_do_bend(param, param_1) * 0.150000006);
    vec2 found_1 = fogviewer_do_sheet_texel(param_2) * vec2(1.0, 8.0) + vec2(-0.5, -0.0);
    if (detailed) {
        float upward = height * pattern.upward;
        vec2 param_3 = place;
        vec2 param_4 = vec2(19.0, 29.0);
        vec3 tiles = vec3(((place * 0.5) + (fogviewer_do_bend(param_3, param_4) * 0.219999999)) - vec2(0.109999999 * upward, 0.0), upward).xzy;
        vec3 param_5 = tiles;
        vec2 detail = mix(vec2(0.0, 1.0), fogviewer_do_solid_at(param_5), vec2(clamp((-features_away.y) * 0.0250000004 + 1.5, 0.0, 1.0)));
        found_1 = vec2(found_1.x + detail.x, found_1.y * detail.y);
        if (pattern.close) {
            vec3 param_6 = tiles * 5.0;
            vec2 finer = mix(vec2(0.0, 1.0), fogviewer_do_solid_at(param_6), vec2(clamp((-features_away.x) * pattern.closeness + 1.60000002, 0.0, 0.800000012)));
            found_1 = vec2(0.360000014 * finer.x + found_1.x, found_1.y * finer.y);
        }
    }
    return mix(vec2(0.0, 1.0), found_1, vec2(clamp((-features_away.x) * 0.00499999989 + 1.5, 0.0, 1.0)));
}

vec2 fogviewer_do_pattern_at(Fogviewer_Pattern pattern, vec3 offset, float height, bool detailed) {
    vec2 downwind = pattern.downwind;
    vec2 place = pattern.eye + vec2(dot(offset.xz, downwind), offset.z * downwind.x + (-(offset.x * downwind.y)));
    vec2 features_away = vec2(length(offset), length(offset * vec3(1.0, 0.150000006, 1.0))) * pattern.per_metre;
    Fogviewer_Pattern param = pattern;
    vec2 param_1 = place;
    float param_2 = height;
    vec2 param_3 = features_away;
    bool param_4 = detailed;
    vec2 found_1 = fogviewer_do_pattern_in(param, param_1, param_2, param_3, param_4);
    if (pattern.loop_share > 0.0) {
        float share = pattern.loop_share;
        Fogviewer_Pattern param_5 = pattern;
        vec2 param_6 = place + pattern.loop_shift;
        float param_7 = height;
        vec2 param_8 = features_away;
        bool param_9 = detailed;
        found_1 = mix(found_1, fogviewer_do_pattern_in(param_5, param_6, param_7, param_8, param_9), vec2(share));
        found_1.x *= inversesqrt((share * (-2.0)) * (1.0 - share) + 1.0);
    }
    return found_1;
}

Fogviewer_Field fogviewer_do_shaped_field(Fogviewer_FogLayer layer, Fogviewer_Shape shape, vec3 offset, vec2 heights, int pattern_lod) {
    Fogviewer_Field field = Fogviewer_Field((-shape.follow) * min(heights.y, heights.x) + (heights.x - layer.base_height), 1.0, 0.0);
    if (pattern_lod != 0) {
        Fogviewer_Pattern param = shape.pattern;
        vec3 param_1 = offset;
        float param_2 = field.above;
        bool param_3 = pattern_lod == 2;
        vec2 found_1 = fogviewer_do_pattern_at(param, param_1, param_2, param_3);
        field.swell = found_1.x;
        field.above = (-shape.billows) * field.swell + field.above;
        field.unevenness = mix(1.0, found_1.y, shape.wisps);
    }
    return field;
}

Fogviewer_Field fogviewer_do_field_at(Fogviewer_FogLayer layer, vec3 offset, int pattern_lod) {
    float _5124_1 = fogviewer_the_form.follow;
    float _5124_0 = 0.0;
    float _5124 = ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) ? _5124_1 : _5124_0;
    Fogviewer_Shape shape = Fogviewer_Shape(fogviewer_the_form.billows, fogviewer_the_form.wisps, _5124, fogviewer_the_pattern);
    shape.pattern.close = fogviewer_the_CLOSE;
    float _5125 = 0.0;
    shape.pattern.loop_share = _5125;
    float _5126;
    if ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) {
        vec3 param = offset;
        _5126 = fogviewer_do_ground_under(param);
    } else {
        _5126 = 0.0;
    }
    vec2 heights = vec2(fogviewer_the_eye.y + offset.y, _5126);
    Fogviewer_FogLayer param_1 = layer;
    Fogviewer_Shape param_2 = shape;
    vec3 param_3 = offset;
    vec2 param_4 = heights;
    int param_5 = (FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN) ? pattern_lod : 0;
    return fogviewer_do_shaped_field(param_1, param_2, param_3, param_4, param_5);
}

int fogviewer_do_pop_first(inout uint volumes) {
    uint bit = volumes & (0u - volumes);
    volumes ^= bit;
    return max(((floatBitsToInt(float(bit)) >> 23) - 127), 0);
}

Fogviewer_Volume fogviewer_do_volume_number(int row) {
    FogviewerBank bank = fogviewer_bank(row);
    vec3 size = max(bank.size, vec3(0.00999999978));
    float carving = (0.899999976 * fogviewer_the_now.billows) / (((0.150000006 * bank.softness) * min(min(size.x, size.y), size.z) + fogviewer_the_now.billows) + 9.99999972e-10);
    vec2 east = vec2(cos(radians(bank.heading)), sin(radians(bank.heading)));
    vec3 param = bank.position;
    return Fogviewer_Volume(fogviewer_do_offset_of(param), vec3(2.0) / size, east, bank.density, bank.softness, carving, bank.box > 0.5);
}

vec3 fogviewer_do_in_volume(Fogviewer_Volume volume, vec3 way) {
    return vec3(dot(way.xz, volume.east), way.y, way.z * volume.east.x + (-(way.x * volume.east.y))) * volume.per_metre;
}

vec2 fogviewer_do_chord(vec3 nearest, vec3 way, float radius, bool box) {
    bvec3 _4988 = lessThan(abs(way), vec3(9.99999968e-21));
    vec3 per_way = vec3(1.0) / vec3(_4988.x ? vec3(9.99999968e-21).x : way.x, _4988.y ? vec3(9.99999968e-21).y : way.y, _4988.z ? vec3(9.99999968e-21).z : way.z);
    vec3 low = (-nearest) * per_way + (-(abs(per_way) * radius));
    vec3 high = (-nearest) * per_way + (abs(per_way) * radius);
    float room = (radius * radius + (-dot(nearest, nearest))) / dot(way, way);
    float _4983_1 = sqrt(room);
    float _4983_0 = -1.0;
    float _4983 = (room > 0.0) ? _4983_1 : _4983_0;
    float half_chord = _4983;
    vec2 _4984_1 = vec2(max(max(low.x, low.y), low.z), min(min(high.x, high.y), high.z));
    vec2 _4984_0 = vec2(-half_chord, half_chord);
    vec2 _4984 = (box) ? _4984_1 : _4984_0;
    return _4984;
}

float fogviewer_do_filling(Fogviewer_Volume volume, vec3 point, float swell) {
    if (volume.softness == 0.0) {
        return 1.0;
    }
    vec3 sides = clamp((vec3(1.0) - abs(point)) / vec3(volume.softness), vec3(0.0), vec3(1.0));
    float _5054_1 = (sides.x * sides.y) * sides.z;
    float _5054_0 = (1.0 - length(point)) / volume.softness;
    float _5054 = (volume.box) ? _5054_1 : _5054_0;
    float inside = _5054;
    return smoothstep(volume.carving * clamp((-1.29999995) * swell + 0.5, 0.0, 1.0), 1.0, inside);
}

Fogviewer_Crossing fogviewer_do_crossing_at(inout Fogviewer_VolumeSet volumes, vec3 origin, vec3 direction, float range, float swell) {
    Fogviewer_Crossing found_1 = Fogviewer_Crossing(0.0, 0.0, 1.00000002e+30, 1.00000002e+30, false, 0.0);
    uint _5293_1 = volumes.entered;
    uint _5293_0 = volumes._all;
    uint _5293 = (range < volumes.entry) ? _5293_1 : _5293_0;
    uint left = _5293;
    float _5294_1 = volumes.entry;
    float _5294_0 = 1.00000002e+30;
    float _5294 = (range < volumes.entry) ? _5294_1 : _5294_0;
    volumes.entry = _5294;
    vec2 _5295;
    vec2 _5296;
    vec2 _5297;
    while (left != 0u) {
        uint param = left;
        int _5328 = fogviewer_do_pop_first(param);
        left = param;
        int row = _5328;
        int param_1 = row;
        Fogviewer_Volume volume = fogviewer_do_volume_number(param_1);
        found_1.looked_at += 1.0;
        Fogviewer_Volume param_2 = volume;
        vec3 param_3 = direction;
        vec3 way = fogviewer_do_in_volume(param_2, param_3);
        Fogviewer_Volume param_4 = volume;
        vec3 param_5 = volume.centre - origin;
        float middle = dot(fogviewer_do_in_volume(param_4, param_5), way) / dot(way, way);
        Fogviewer_Volume param_6 = volume;
        vec3 param_7 = (origin + (direction * middle)) - volume.centre;
        vec3 nearest = fogviewer_do_in_volume(param_6, param_7);
        vec3 param_8 = nearest;
        vec3 param_9 = way;
        float param_10 = 1.0;
        bool param_11 = volume.box;
        vec2 whole = vec2(middle) + fogviewer_do_chord(param_8, param_9, param_10, param_11);
        vec3 param_12 = nearest;
        vec3 param_13 = way;
        float param_14 = 1.0 - volume.softness;
        bool param_15 = volume.box;
        vec2 core = vec2(middle) + fogviewer_do_chord(param_12, param_13, param_14, param_15);
        if (core.x < core.y) {
            _5295 = core;
        } else {
            _5295 = vec2(0.5 * (whole.x + whole.y));
        }
        core = _5295;
        Fogviewer_Volume param_16 = volume;
        vec3 param_17 = nearest + (way * (range - middle));
        float param_18 = swell;
        float density = volume.density * fogviewer_do_filling(param_16, param_17, param_18);
        bool _5413 = whole.x < range;
        bool _5420_1 = range <= whole.y;
        bool _5420_0 = _5413;
        bool _5420 = (_5413) ? _5420_1 : _5420_0;
        found_1.behind += (_5420 ? density : 0.0);
        bool _5431 = whole.x >= whole.y;
        bool _5439_1 = range >= whole.y;
        bool _5439_0 = _5431;
        bool _5439 = (!_5431) ? _5439_1 : _5439_0;
        if (_5439) {
            volumes._all ^= (1u << uint(row));
        } else {
            if (range < whole.x) {
                volumes.entry = min(volumes.entry, whole.x);
            } else {
                if (range < core.x) {
                    _5296 = vec2(whole.x, core.x);
                } else {
                    if (range < core.y) {
                        _5297 = core;
                    } else {
                        _5297 = vec2(core.y, whole.y);
                    }
                    _5296 = _5297;
                }
                vec2 segment = _5296;
                volumes.entered |= (1u << uint(row));
                found_1.ahead += density;
                found_1.face = min(found_1.face, segment.y);
                found_1.segment = min(found_1.segment, segment.y - max(segment.x, 0.0));
                bool _5513_1 = range == segment.x;
                bool _5513_0 = found_1.on_face;
                bool _5513 = (!found_1.on_face) ? _5513_1 : _5513_0;
                found_1.on_face = _5513;
            }
        }
    }
    volumes.entered &= volumes._all;
    found_1.face = min(found_1.face, volumes.entry);
    return found_1;
}

Fogviewer_Room fogviewer_do_room_at(vec3 offset, vec3 cells_away) {
    Fogviewer_Room _4167 = Fogviewer_Room(1.0, 0.0);
    Fogviewer_Room found_1 = _4167;
    return found_1;
}

float fogviewer_do_mean_thinning(Fogviewer_FogLayer layer, vec2 above, vec2 thinning) {
    vec2 rise = above * layer.falloff;
    vec2 _4901_1 = min(rise, vec2(0.0));
    vec2 _4901_0 = vec2(0.0);
    vec2 _4901 = (layer.constant_below_base) ? _4901_1 : _4901_0;
    vec2 sunk = _4901;
    float mean = ((thinning.x - thinning.y) + (sunk.y - sunk.x)) / (rise.y - rise.x);
    bool _4938 = abs(rise.y - rise.x) > 0.0199999996;
    bool _4947_1 = min(thinning.x, thinning.y) < 9.99999984e+16;
    bool _4947_0 = _4938;
    bool _4947 = (_4938) ? _4947_1 : _4947_0;
    float _4902_1 = mean;
    float _4902_0 = 0.5 * (thinning.x + thinning.y);
    float _4902 = (_4947) ? _4902_1 : _4902_0;
    return _4902;
}

float fogviewer_do_outdoor_share(Fogviewer_Room room) {
    float _4176 = 1.0;
    return _4176;
}

float fogviewer_do_way_to_share(Fogviewer_FogLayer layer, vec2 above, vec2 thinning, float share) {
    vec2 rise = above * layer.falloff;
    vec2 _5959_1 = thinning - min(rise, vec2(0.0));
    vec2 _5959_0 = thinning;
    vec2 _5959 = (layer.constant_below_base) ? _5959_1 : _5959_0;
    vec2 column = _5959;
    float wanted = mix(column.x, column.y, share);
    float _5960_1 = 1.0 - wanted;
    float _5960_0 = -log(max(wanted, 1e-30));
    float _5960 = (layer.constant_below_base && (wanted > 1.0)) ? _5960_1 : _5960_0;
    float there = _5960;
    float _5961_1 = clamp((there - rise.x) / (rise.y - rise.x), 0.0, 1.0);
    float _5961_0 = share;
    float _5961 = (abs(rise.y - rise.x) > 0.0199999996) ? _5961_1 : _5961_0;
    return _5961;
}

float fogviewer_do_step_fitted_to_fog(Fogviewer_RayMarch march, float paced) {
    Fogviewer_FogLayer param = march.layer;
    float param_1 = (-0.100000001) * fogviewer_the_form.billows + march.field.above;
    float nearby = march.layer.density * fogviewer_do_thinning_at(param, param_1) + 9.99999968e-21;
    float mean_free_path = 1.0 / (nearby + abs(march.added));
    float harmless = max(min(0.0120000001 * fogviewer_the_form.feature, 0.00200000009 * mean_free_path), min(0.100000001 * fogviewer_the_form.feature, 0.000500000024 * mean_free_path));
    float _6022_1 = paced;
    float _6022_0 = max(0.200000003 * paced, 0.00600000005 * fogviewer_the_form.feature);
    float _6022 = (march.hidden) ? _6022_1 : _6022_0;
    float shortest = _6022;
    return min(max(paced, harmless), max((0.00499999989 * (march.depth * march.depth + 1.0)) / nearby, shortest));
}

float fogviewer_do_next_range(Fogviewer_RayMarch march, Fogviewer_Crossing crossing) {
    Fogviewer_StepRules rules = march.rules;
    float range = march.range;
    bool hidden = march.depth > 7.0;
    float paced = ((range + march.step_bias) * march.growth) * (((rules.exact || (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) && hidden) ? 8.0 : 1.0);
    float _6081;
    if (rules.exact && (FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) {
        Fogviewer_RayMarch param = march;
        float param_1 = paced;
        _6081 = fogviewer_do_step_fitted_to_fog(param, param_1);
    } else {
        _6081 = paced;
    }
    float ahead = _6081;
    if ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) {
        float smooth_for = max(fogviewer_the_ground.cell, 4.0 / max(march.layer.falloff, 9.99999972e-10)) / fogviewer_the_form.follow;
        ahead = min(ahead, (50.0 * rules.growth) * smooth_for);
    }
    ahead += ((rules.empty_space_skip * max(march.field.above - march.fog_top, 0.0)) / (fogviewer_the_form.slope + max(-march.direction.y, 0.0)));
    float _6082_1 = march.jitter + 0.00100000005;
    float _6082_0 = 1.0;
    float _6082 = (range == march.first) ? _6082_1 : _6082_0;
    ahead = max(ahead, paced / rules.mist_refinement) * _6082;
    float _6083_1 = max(19600.0 / max(march.turns_left, 1.0), 1.0);
    float _6083_0 = 1.0;
    float _6083 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _6083_1 : _6083_0;
    float stretch = _6083;
    float _6084;
    if (range < march.first) {
        _6084 = march.first;
    } else {
        float _6085;
        if (range < march.last) {
            float param_2 = range;
            _6085 = ahead * stretch + fogviewer_do_beyond(param_2);
        } else {
            _6085 = march.span;
        }
        _6084 = _6085;
    }
    float next = _6084;
    if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
        float _6086_1 = (range + march.step_bias) * rules.growth;
        float _6086_0 = 1.00000002e+30;
        float _6086 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _6086_1 : _6086_0;
        float within = min(crossing.segment / rules.per_volume_segment, _6086);
        bool _6248_1 = !rules.exact;
        bool _6248_0 = hidden;
        bool _6248 = (hidden) ? _6248_1 : _6248_0;
        within = max(within, crossing.segment / rules.max_steps) * (_6248 ? 4.0 : 1.0);
        float _6087_1 = march.jitter + 0.00100000005;
        float _6087_0 = 1.0;
        float _6087 = (crossing.on_face) ? _6087_1 : _6087_0;
        within *= (stretch * _6087);
        float param_3 = range;
        next = min(next, min(crossing.face, fogviewer_do_beyond(param_3) + within));
    }
    Fogviewer_RayMarch param_4 = march;
    float param_5 = next;
    return min(fogviewer_do_limited_by_rooms(param_4, param_5), march.span);
}

Fogviewer_Step fogviewer_do_advance(inout Fogviewer_RayMarch march, int pattern_lod, bool between_volumes) {
    float length_of_step = march.next - march.range;
    Fogviewer_FogLayer param = march.layer;
    vec3 param_1 = (march.origin + (march.direction * march.next)) - vec3(0.0, march.ground_correction * march.next, 0.0);
    int param_2 = pattern_lod;
    Fogviewer_Field field = fogviewer_do_field_at(param, param_1, param_2);
    Fogviewer_Crossing crossing = Fogviewer_Crossing(0.0, 0.0, 1.00000002e+30, 1.00000002e+30, false, 0.0);
    if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES) && between_volumes) {
        float _6280_1 = 1.00000002e+30;
        float _6280_0 = march.volumes.entry;
        float _6280 = (march.volumes._all == 0u) ? _6280_1 : _6280_0;
        crossing.face = _6280;
    } else {
        if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
            Fogviewer_VolumeSet param_3 = march.volumes;
            vec3 param_4 = march.origin;
            vec3 param_5 = march.direction;
            float param_6 = march.next;
            float param_7 = field.swell;
            Fogviewer_Crossing _6327 = fogviewer_do_crossing_at(param_3, param_4, param_5, param_6, param_7);
            march.volumes = param_3;
            crossing = _6327;
        }
    }
    vec2 above = vec2(march.field.above, field.above);
    vec2 added = vec2(march.added, crossing.behind);
    Fogviewer_FogLayer param_8 = march.layer;
    float param_9 = field.above;
    vec2 thinning = vec2(march.thinning, fogviewer_do_thinning_at(param_8, param_9));
    vec2 weights = ((thinning * march.layer.density) + abs(added)) + vec2(1e-30);
    float unevenness = mix(march.field.unevenness, field.unevenness, weights.y / (weights.x + weights.y));
    unevenness = mix(1.0, unevenness, march.rules.wisps);
    float mean_added = 0.5 * (added.x + added.y);
    Fogviewer_StepRules param_10 = march.rules;
    bool _6391 = fogviewer_do_minds_rooms(param_10);
    bool _6399_1 = march.range >= march.among_rooms.x;
    bool _6399_0 = _6391;
    bool _6399 = (_6391) ? _6399_1 : _6399_0;
    bool _6407_1 = march.range < march.among_rooms.y;
    bool _6407_0 = _6399;
    bool _6407 = (_6399) ? _6407_1 : _6407_0;
    bool among_rooms = _6407;
    Fogviewer_Room _6281;
    if (among_rooms) {
        vec3 param_11 = march.origin + (march.direction * (0.5 * length_of_step + march.range));
        vec3 param_12 = vec3(0.0);
        _6281 = fogviewer_do_room_at(param_11, param_12);
    } else {
        _6281 = Fogviewer_Room(1.0, 0.0);
    }
    Fogviewer_Room room = _6281;
    Fogviewer_FogLayer param_13 = march.layer;
    vec2 param_14 = above;
    vec2 param_15 = thinning;
    Fogviewer_Room param_16 = room;
    float density = max((march.layer.density * fogviewer_do_mean_thinning(param_13, param_14, param_15)) * fogviewer_do_outdoor_share(param_16) + mean_added, 0.0);
    Fogviewer_Step _step;
    _step.skylit = room.sky;
    _step.depth = (density * unevenness) * length_of_step;
    float _6282_1 = max(mean_added, 0.0) / max(density, 1e-30);
    float _6282_0 = 0.0;
    float _6282 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _6282_1 : _6282_0;
    _step.of_volumes = _6282;
    float share = 1.0 / (1.44000006 * _step.depth + 2.0);
    Fogviewer_FogLayer param_17 = march.layer;
    vec2 param_18 = above;
    vec2 param_19 = thinning;
    float param_20 = share;
    _step.middle = length_of_step * mix(fogviewer_do_way_to_share(param_17, param_18, param_19, param_20), share, _step.of_volumes) + march.range;
    march.range = march.next;
    march.field = field;
    march.thinning = thinning.y;
    march.added = crossing.ahead;
    march.depth += _step.depth;
    march.turns_left -= (crossing.looked_at + 2.0);
    march.done = !(march.range < march.span);
    float _6283;
    if (march.turns_left > (-28000.0)) {
        Fogviewer_RayMarch param_21 = march;
        Fogviewer_Crossing param_22 = crossing;
        _6283 = fogviewer_do_next_range(param_21, param_22);
    } else {
        _6283 = march.span;
    }
    march.next = _6283;
    return _step;
}

float fogviewer_do_last_visible_depth() {
    return ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT) && (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? 25.0 : 5.5;
}

void fogviewer_do_gather(inout Fogviewer_Gathered gathered, inout Fogviewer_RayMarch march, bool between_volumes) {
    Fogviewer_RayMarch param = march;
    int param_1 = 2;
    bool param_2 = between_volumes;
    Fogviewer_Step _6891 = fogviewer_do_advance(param, param_1, param_2);
    march = param;
    Fogviewer_Step _step = _6891;
    float light = gathered.transmittance * (1.0 - exp(-_step.depth));
    float range = min(_step.middle, 10000000.0);
    gathered.transmittance -= light;
    gathered.moments += (vec4(1.0, range, range * range, _step.of_volumes) * light);
    gathered.skylit = light * _step.skylit + gathered.skylit;
    float _6885_1 = _step.of_volumes * _step.depth;
    float _6885_0 = 0.0;
    float _6885 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _6885_1 : _6885_0;
    gathered.of_volumes += _6885;
    float _6886;
    if (fogviewer_the_SHAFTS) {
        vec3 param_3 = march.origin + (march.direction * range);
        float param_4 = fogviewer_the_billow_light.penumbra;
        _6886 = light * fogviewer_do_sunlight_in_air(param_3, param_4);
    } else {
        _6886 = 0.0;
    }
    gathered.sunlit += _6886;
    if (march.depth > fogviewer_do_last_visible_depth()) {
        float _6887_1 = march.span;
        float _6887_0 = march.next;
        float _6887 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _6887_1 : _6887_0;
        march.next = _6887;
        march.volumes = Fogviewer_VolumeSet(0u, 0u, 0.0);
        march.added = 0.0;
        march.done = march.done || (!(FOGVIEWER_HAS_LIT && fogviewer_the_LIT));
        float _6888_1 = march.depth;
        float _6888_0 = 30.0;
        float _6888 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _6888_1 : _6888_0;
        march.depth = _6888;
    }
}

void fogviewer_do_step_to_sun(inout Fogviewer_RayMarch march, int number, int pattern_lod) {
    if ((!(FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) && (number > 0)) {
        float first = (march.step_bias * march.growth) * march.jitter;
        float third = (march.range + march.step_bias) * march.growth + march.range;
        float _6535_1 = third;
        float _6535_0 = march.span;
        float _6535 = (number == 3) ? _6535_1 : _6535_0;
        float _6534_1 = 2.5999999 * first + (1.60000002 * march.step_bias);
        float _6534_0 = _6535;
        float _6534 = (number == 2) ? _6534_1 : _6534_0;
        float _6533_1 = first;
        float _6533_0 = _6534;
        float _6533 = (number == 1) ? _6533_1 : _6533_0;
        march.next = _6533;
    }
    int _6536_1 = pattern_lod;
    int _6536_0 = int(number == 3);
    int _6536 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES) || (number < 3)) ? _6536_1 : _6536_0;
    Fogviewer_RayMarch param = march;
    int param_1 = _6536;
    bool param_2 = false;
    Fogviewer_Step _6603 = fogviewer_do_advance(param, param_1, param_2);
    march = param;
}

float fogviewer_do_slope_since(Fogviewer_Field start, Fogviewer_RayMarch march) {
    return (fogviewer_the_form.billows * (start.swell - march.field.swell)) / max(march.range, 0.0199999996 * fogviewer_the_form.feature);
}

Fogviewer_Sunward fogviewer_do_march_to_sun(Fogviewer_FogLayer layer, vec3 offset, vec3 sun, float jitter, int pattern_lod) {
    float height = fogviewer_the_eye.y + offset.y;
    float span = fogviewer_the_billow_light.sun_reach;
    Fogviewer_Ray ray = Fogviewer_Ray(offset, Fogviewer_FogRay(sun, span, height, sun.y * span + height), true, false);
    Fogviewer_FogLayer param = layer;
    Fogviewer_Ray param_1 = ray;
    float param_2 = 0.0;
    Fogviewer_StepRules param_3 = Fogviewer_StepRules(1.60000002, 1.0, 2.0, 1.0, 3.0, 0.0, 0.00999999978, 0.349999994, 0.0, false);
    float param_4 = 0.0500000007 * fogviewer_the_form.feature;
    float param_5 = jitter;
    Fogviewer_RayMarch march = fogviewer_do_begin_march(param, param_1, param_2, param_3, param_4, param_5);
    march.growth = 1.60000002;
    march.next = 0.0;
    march.first = 0.0;
    march.last = min(2.0 * fogviewer_the_form.feature, fogviewer_the_form.reach);
    Fogviewer_Sunward found_1;
    found_1.facing = 0.0;
    bool _6622;
    int number = 0;
    while (true) {
        if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
            _6622 = !march.done;
        } else {
            _6622 = number < 5;
        }
        if (_6622) {
            Fogviewer_RayMarch param_6 = march;
            int param_7 = number;
            int param_8 = pattern_lod;
            fogviewer_do_step_to_sun(param_6, param_7, param_8);
            march = param_6;
            if (number == 0) {
                found_1.field = march.field;
            } else {
                if (number == 1) {
                    Fogviewer_Field param_9 = found_1.field;
                    Fogviewer_RayMarch param_10 = march;
                    found_1.facing = fogviewer_do_slope_since(param_9, param_10);
                }
            }
            number++;
            continue;
        } else {
            break;
        }
    }
    float from = layer.base_height + found_1.field.above;
    found_1.depth = march.depth;
    Fogviewer_FogLayer param_11 = layer;
    Fogviewer_FogRay param_12 = Fogviewer_FogRay(sun, span, from, sun.y * span + from);
    float param_13 = 0.0;
    found_1.level_depth = fogviewer_do_fog_layer_depth(param_11, param_12, param_13);
    return found_1;
}

Fogviewer_FormLight fogviewer_do_light_at(Fogviewer_FogLayer layer, vec3 offset, float of_volumes, float default_sunlit, float jitter) {
    vec3 sun = fogviewer_the_billow_light.sun;
    Fogviewer_FogLayer param = layer;
    vec3 param_1 = offset;
    vec3 param_2 = sun;
    float param_3 = jitter;
    int param_4 = 2;
    Fogviewer_Sunward sunward = fogviewer_do_march_to_sun(param, param_1, param_2, param_3, param_4);
    float level_depth = sunward.level_depth + ((of_volumes * 0.25) / sun.y);
    vec2 sunlight = (vec2(1.0) + (vec2(0.600000024, 0.300000012) * level_depth)) / (vec2(1.0) + (vec2(0.600000024, 0.300000012) * sunward.depth));
    sunlight *= (vec2(3.5, 2.20000005) / (vec2(2.5, 1.20000005) + sunlight));
    if ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) {
        sunlight.y = mix(sunlight.y * sqrt(sunlight.y), 1.0, 0.150000006);
    }
    float contrast = mix(fogviewer_the_billow_light.contrast, fogviewer_the_form.billows / (0.0299999993 * fogviewer_the_form.feature + fogviewer_the_form.billows), of_volumes);
    float _6720;
    if (fogviewer_the_LAND_SHADOWS) {
        vec3 param_5 = offset;
        float param_6 = fogviewer_the_billow_light.penumbra;
        _6720 = mix(default_sunlit, fogviewer_do_sunlight_in_air(param_5, param_6), contrast);
    } else {
        _6720 = default_sunlit;
    }
    float sunlit = _6720;
    float near_top = 1.0 / ((0.100000001 * sunward.level_depth) * sun.y + 1.0);
    float thick = 1.0 - exp(((-3.0) * layer.density) * fogviewer_the_form.billows + (of_volumes * (-9.0)));
    float _6721_1 = 1.10000002 * sun.y + 0.800000012;
    float _6721_0 = 1.0;
    float _6721 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _6721_1 : _6721_0;
    float against_tone_curve = _6721;
    float trough = clamp(sunward.field.swell - 0.150000006, -0.5, 0.150000006);
    float ambient = (((against_tone_curve * contrast) * near_top) * thick) * trough + 1.0;
    float _6722_1 = (offset.y * offset.y) / dot(offset, offset);
    float _6722_0 = 0.0;
    float _6722 = (offset.y < 0.0) ? _6722_1 : _6722_0;
    float from_above = _6722;
    ambient *= (((from_above * contrast) * thick) * clamp(0.400000006 * sunward.facing, -0.300000012, 0.300000012) + 1.0);
    float bank_sun_side = 0.879999995 + (0.25 / (0.25 * sunward.depth + 1.0));
    ambient = mix(ambient, mix(ambient, 1.0, 0.349999994) * bank_sun_side, of_volumes);
    return Fogviewer_FormLight(Fogviewer_Shading(sunlight.x * ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT) ? ambient : 1.0), sunlight.y * ambient, ambient), sunlit);
}

Fogviewer_FormAlongRay fogviewer_do_march_form(Fogviewer_FogSettings settings, Fogviewer_Ray ray, float default_sunlit, float jitter) {
    Fogviewer_FogLayer layer = settings.fog;
    float _6997_1 = 0.0;
    float _6997_0 = layer.density;
    float _6997 = (settings.surface_model) ? _6997_1 : _6997_0;
    layer.density = _6997;
    Fogviewer_FogLayer param = layer;
    Fogviewer_Ray param_1 = ray;
    float param_2 = settings.start_distance;
    Fogviewer_StepRules param_3 = fogviewer_do_rules_to_eye();
    float param_4 = fogviewer_the_form.step_bias;
    float param_5 = jitter;
    Fogviewer_RayMarch march = fogviewer_do_begin_march(param, param_1, param_2, param_3, param_4, param_5);
    Fogviewer_Gathered gathered = Fogviewer_Gathered(1.0, vec4(9.99999968e-21, 0.0, 0.0, 0.0), 9.99999968e-21, 9.99999968e-21, 0.0);
    Fogviewer_Gathered param_6;
    Fogviewer_RayMarch param_7;
    bool param_8;
    while (!march.done) {
        param_6 = gathered;
        param_7 = march;
        param_8 = false;
        fogviewer_do_gather(param_6, param_7, param_8);
        gathered = param_6;
        march = param_7;
        continue;
    }
    vec4 moments = gathered.moments;
    if (settings.surface_model) {
        Fogviewer_FogRay moved = ray.path;
        float _6998_1 = layer.base_height + march.field.above;
        float _6998_0 = moved.end_height;
        float _6998 = (moved.span < 9.99999984e+17) ? _6998_1 : _6998_0;
        moved.end_height = _6998;
        Fogviewer_FogLayer param_9 = settings.fog;
        Fogviewer_FogRay param_10 = moved;
        march.depth = march.field.unevenness * fogviewer_do_fog_surface_depth(param_9, param_10) + march.depth;
    }
    float mean = moments.y / moments.x;
    float spread = sqrt(max((-mean) * mean + (moments.z / moments.x), 0.0));
    vec2 _6999 = vec2(0.5);
    vec2 jitters = _6999;
    vec3 offset = ray.origin + (march.direction * (min(2.0 * spread, mean) * (jitters.x - 0.5) + mean));
    Fogviewer_FogLayer param_11 = layer;
    vec3 param_12 = offset;
    float param_13 = moments.w / moments.x;
    float param_14 = default_sunlit;
    float param_15 = 0.699999988 * jitters.y + 0.300000012;
    Fogviewer_FormLight light = fogviewer_do_light_at(param_11, param_12, param_13, param_14, param_15);
    float _7000_1 = 1.0 / (1.0 + ((1.5 * spread) / fogviewer_the_form.feature));
    float _7000_0 = 1.0;
    float _7000 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _7000_1 : _7000_0;
    float local = _7000;
    float _7001_1 = light.shading.ambient;
    float _7001_0 = 1.0;
    float _7001 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _7001_1 : _7001_0;
    light.shading.beam = mix(_7001, light.shading.beam, local);
    light.shading.diffuse = mix(light.shading.ambient, light.shading.diffuse, local);
    float _7002_1 = gathered.sunlit / moments.x;
    float _7002_0 = light.sunlit;
    float _7002 = (fogviewer_the_SHAFTS) ? _7002_1 : _7002_0;
    light.sunlit = _7002;
    float _7003 = 1.0;
    return Fogviewer_FormAlongRay(march.depth, gathered.of_volumes, mean, spread, light, _7003);
}

float fogviewer_do_fog_depth_from_eye_level(Fogviewer_FogSettings settings, float above_base) {
    float base = settings.fog.base_height;
    Fogviewer_FogLayer param = settings.fog;
    float param_1 = base + fogviewer_the_eye_above_level;
    float param_2 = base + above_base;
    return clamp(fogviewer_do_fog_depth_upward(param, param_1, param_2), -999999996000.0, 999999996000.0);
}

Fogviewer_LayerDepths fogviewer_do_layer_depths(Fogviewer_FogSettings settings, Fogviewer_Ray ray, float of_volumes) {
    float _7285_1 = ray.path.span;
    float _7285_0 = 0.0;
    float _7285 = (ray.path.span < 9.99999984e+17) ? _7285_1 : _7285_0;
    vec3 end = ray.origin + (ray.path.direction * _7285);
    Fogviewer_FogLayer param = settings.fog;
    vec3 param_1 = end;
    vec3 param_2 = fogviewer_the_fog_light.direction;
    float param_3 = 0.649999976;
    int param_4 = 1;
    Fogviewer_Sunward sunward = fogviewer_do_march_to_sun(param, param_1, param_2, param_3, param_4);
    Fogviewer_FogLayer param_5 = settings.fog;
    vec3 param_6 = ray.origin;
    int param_7 = 2;
    Fogviewer_FogSettings param_8 = settings;
    float param_9 = fogviewer_do_field_at(param_5, param_6, param_7).above;
    Fogviewer_FogSettings param_10 = settings;
    float param_11 = sunward.field.above;
    return Fogviewer_LayerDepths(fogviewer_do_fog_depth_from_eye_level(param_8, param_9), fogviewer_do_fog_depth_from_eye_level(param_10, param_11), clamp(sunward.depth - sunward.level_depth, -1000.0, 1000.0), min(of_volumes, 1000.0));
}

Fogviewer_Shading fogviewer_do_shading_with_haze(inout Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_FormAlongRay found_1, float jitter) {
    Fogviewer_Shading fog = found_1.light.shading;
    float fog_sunlit = found_1.light.sunlit;
    if ((!(FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) && fogviewer_the_LAND_SHADOWS) {
        fog.diffuse *= mix(1.0, fog_sunlit, fogviewer_the_billow_light.contrast);
    }
    if (!fogviewer_the_HAZE) {
        Fogviewer_Shading param = fog;
        Fogviewer_Exposed param_1 = Fogviewer_Exposed(fog_sunlit, found_1.skylit);
        return fogviewer_do_shadowed(param, param_1);
    }
    Fogviewer_FogRay path = ray.path;
    Fogviewer_FogRay before_fog = Fogviewer_FogRay(path.direction, found_1.range, path.eye_height, path.direction.y * found_1.range + path.eye_height);
    float fog_transmittance = exp(-found_1.depth);
    float start = settings.start_distance;
    Fogviewer_FogLayer param_2 = settings.haze;
    Fogviewer_FogRay param_3 = before_fog;
    float param_4 = start;
    float share = (1.0 - fog_transmittance) * exp(-fogviewer_do_fog_layer_depth(param_2, param_3, param_4));
    Fogviewer_FogLayer param_5 = settings.haze;
    Fogviewer_FogRay param_6 = path;
    float param_7 = start;
    share = min(share / max((-fog_transmittance) * exp(-fogviewer_do_fog_layer_depth(param_5, param_6, param_7)) + 1.0, 9.99999997e-07), 1.0);
    settings.fog.density = 0.0;
    settings.surface_model = false;
    Fogviewer_FogSettings param_8 = settings;
    Fogviewer_Ray param_9 = ray;
    float param_10 = jitter;
    float param_11 = found_1.range;
    float param_12 = fog_transmittance + 0.00999999978;
    Fogviewer_Exposed haze = fogviewer_do_exposed_share(param_8, param_9, param_10, param_11, param_12);
    float sunlit = mix(haze.sun, fog_sunlit, share);
    float share_of_beam = (share * fog_sunlit) / max(sunlit, 9.99999997e-07);
    Fogviewer_Shading both = Fogviewer_Shading(mix(1.0, fog.beam, share_of_beam), mix(1.0, fog.diffuse, share), mix(1.0, fog.ambient, share));
    Fogviewer_Shading param_13 = both;
    Fogviewer_Exposed param_14 = Fogviewer_Exposed(sunlit, mix(haze.sky, found_1.skylit, share));
    return fogviewer_do_shadowed(param_13, param_14);
}

Fogviewer_Marched fogviewer_do_march_through_form(Fogviewer_FogSettings settings, Fogviewer_Ray ray, float jitter) {
    Fogviewer_FogSettings param = settings;
    Fogviewer_Ray param_1 = ray;
    float param_2 = fogviewer_do_default_sunlit();
    float param_3 = jitter;
    Fogviewer_FormAlongRay found_1 = fogviewer_do_march_form(param, param_1, param_2, param_3);
    vec2 span = clamp(vec2(found_1.range) + (vec2(-1.73000002, 1.73000002) * found_1.spread), vec2(0.0), vec2(ray.path.span));
    Fogviewer_LayerDepths _7329;
    if ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) {
        Fogviewer_FogSettings param_4 = settings;
        Fogviewer_Ray param_5 = ray;
        float param_6 = found_1.of_volumes;
        _7329 = fogviewer_do_layer_depths(param_4, param_5, param_6);
    } else {
        _7329 = Fogviewer_LayerDepths(0.0, 0.0, 0.0, 0.0);
    }
    Fogviewer_LayerDepths layer = _7329;
    Fogviewer_FogSettings param_7 = settings;
    Fogviewer_Ray param_8 = ray;
    Fogviewer_FormAlongRay param_9 = found_1;
    float param_10 = jitter;
    Fogviewer_Shading _7360 = fogviewer_do_shading_with_haze(param_7, param_8, param_9, param_10);
    return Fogviewer_Marched(_7360, found_1.depth, span, layer);
}

vec3 fogviewer_do_fog_optical_depth(Fogviewer_FogSettings settings, Fogviewer_FogRay ray) {
    float depth = 0.0;
    if (settings.surface_model) {
        Fogviewer_FogLayer param = settings.fog;
        Fogviewer_FogRay param_1 = ray;
        depth = fogviewer_do_fog_surface_depth(param, param_1);
    } else {
        Fogviewer_FogLayer param_2 = settings.fog;
        Fogviewer_FogRay param_3 = ray;
        float param_4 = settings.start_distance;
        depth = fogviewer_do_fog_layer_depth(param_2, param_3, param_4);
    }
    Fogviewer_FogLayer param_5 = settings.haze;
    Fogviewer_FogRay param_6 = ray;
    float param_7 = settings.start_distance;
    return vec3(depth) + (settings.haze_tint * fogviewer_do_fog_layer_depth(param_5, param_6, param_7));
}

vec3 fogviewer_do_fog_glow(Fogviewer_FogSettings settings, vec3 direction) {
    float toward_sun = clamp(dot(direction, settings.sun_direction), 1e-30, 1.0);
    return settings.glow_color * pow(toward_sun, settings.glow_exponent);
}

vec3 fogviewer_do_fog_ramp_change(vec4 before, vec4 after, float range) {
    return (after.xyz - before.xyz) * clamp((range - before.w) / max(after.w - before.w, 9.99999997e-07), 0.0, 1.0);
}

vec3 fogviewer_do_fog_ramp_color(Fogviewer_FogRamp ramp, float range) {
    vec4 param = ramp.stop0;
    vec4 param_1 = ramp.stop1;
    float param_2 = range;
    vec3 color = ramp.stop0.xyz + fogviewer_do_fog_ramp_change(param, param_1, param_2);
    vec4 param_3 = ramp.stop1;
    vec4 param_4 = ramp.stop2;
    float param_5 = range;
    vec4 param_6 = ramp.stop2;
    vec4 param_7 = ramp.stop3;
    float param_8 = range;
    color += (fogviewer_do_fog_ramp_change(param_3, param_4, param_5) + fogviewer_do_fog_ramp_change(param_6, param_7, param_8));
    vec4 param_9 = ramp.stop3;
    vec4 param_10 = ramp.stop4;
    float param_11 = range;
    vec4 param_12 = ramp.stop4;
    vec4 param_13 = ramp.stop5;
    float param_14 = range;
    color += (fogviewer_do_fog_ramp_change(param_9, param_10, param_11) + fogviewer_do_fog_ramp_change(param_12, param_13, param_14));
    vec4 param_15 = ramp.stop5;
    vec4 param_16 = ramp.stop6;
    float param_17 = range;
    vec4 param_18 = ramp.stop6;
    vec4 param_19 = ramp.stop7;
    float param_20 = range;
    return (color + fogviewer_do_fog_ramp_change(param_15, param_16, param_17)) + fogviewer_do_fog_ramp_change(param_18, param_19, param_20);
}

float fogviewer_do_fog_lowness(vec3 direction) {
    float up = max(direction.y, 0.0);
    return 1.0 / ((22.0 * up) * up + (3.0 * up + 1.0));
}

vec3 fogviewer_do_fog_gradient_color(Fogviewer_SkyGradient sky, vec3 direction) {
    vec3 param = direction;
    float low = fogviewer_do_fog_lowness(param);
    vec3 apart = direction - sky.sun_direction;
    return (sky.zenith + ((sky.horizon - sky.zenith) * low)) + ((sky.flush * (0.75 * low + 0.25)) / vec3(7.0 * dot(apart, apart) + 1.0));
}

vec3 fogviewer_do_blurred_sky(vec3 direction) {
    Fogviewer_SkyGradient param = fogviewer_the_sky_gradient;
    vec3 param_1 = direction;
    vec3 _3789 = fogviewer_do_fog_gradient_color(param, param_1);
    return _3789;
}

float fogviewer_do_fog_median_depth(float depth) {
    return -log(0.5 * exp(-depth) + 0.5);
}

Fogviewer_FogSource fogviewer_do_fog_source(Fogviewer_FogLayer layer, Fogviewer_FogRay ray, float start, float depth) {
    float param = depth;
    float wanted = fogviewer_do_fog_median_depth(param);
    float above = ray.direction.y * start + (ray.eye_height - layer.base_height);
    float rate = layer.falloff * ray.direction.y;
    float range = start;
    if (layer.constant_below_base && (above < 0.0)) {
        float level = min(wanted / max(layer.density, 9.99999968e-21), (-above) / max(ray.direction.y, 9.99999996e-13));
        range += level;
        wanted = (-level) * layer.density + wanted;
        above = 0.0;
    }
    float empty = max(above * layer.falloff + (-30.0), 0.0);
    range += (empty / max(-rate, 9.99999996e-13));
    float first = max(layer.density * exp(min((-above) * layer.falloff + empty, 40.0)), 1e-30);
    Fogviewer_FogSource source;
    source.extinction = max((-rate) * wanted + first, 9.99999975e-05 * first);
    float _2890_1 = wanted / first;
    float _2890_0 = log(first / source.extinction) / rate;
    float _2890 = (abs(rate * wanted) < (0.00100000005 * first)) ? _2890_1 : _2890_0;
    float further = _2890;
    source.range = min(range + further, min(ray.span, 999999996000.0));
    return source;
}

float fogviewer_do_fog_share_of_light(Fogviewer_FogSettings settings, Fogviewer_FogRay ray, Fogviewer_FogSource source, float fog_depth) {
    Fogviewer_FogLayer param = settings.haze;
    Fogviewer_FogRay param_1 = ray;
    float param_2 = settings.start_distance;
    float haze_depth = min(fogviewer_do_fog_layer_depth(param, param_1, param_2), 10000.0);
    Fogviewer_FogRay before = ray;
    before.span = source.range;
    before.end_height = ray.direction.y * source.range + ray.eye_height;
    Fogviewer_FogLayer param_3 = settings.haze;
    Fogviewer_FogRay param_4 = before;
    float param_5 = settings.start_distance;
    float veil = fogviewer_do_fog_layer_depth(param_3, param_4, param_5);
    float above = before.end_height - settings.haze.base_height;
    float _3000_1 = max(above, 0.0);
    float _3000_0 = above;
    float _3000 = (settings.haze.constant_below_base) ? _3000_1 : _3000_0;
    above = _3000;
    Fogviewer_FogLayer param_6 = settings.haze;
    float param_7 = above;
    float haze_there = fogviewer_do_fog_extinction(param_6, param_7);
    float param_8 = fog_depth;
    float median = max(fogviewer_do_fog_median_depth(param_8), 9.99999997e-07);
    float mixed_in = min(min(haze_there / max(source.extinction, 9.99999968e-21), veil / median), 1000000.0);
    float of_fog = (exp(mixed_in * median + (-veil)) * (1.0 - exp(((-1.0) - mixed_in) * fog_depth))) / (1.0 + mixed_in);
    return clamp(of_fog / max(1.0 - exp((-fog_depth) - haze_depth), 9.99999997e-07), 0.0, 1.0);
}

float fogviewer_do_fog_share_in_layers(Fogviewer_FogSettings settings, Fogviewer_FogRay ray) {
    Fogviewer_FogLayer param = settings.fog;
    Fogviewer_FogRay param_1 = ray;
    float param_2 = settings.start_distance;
    float of_fog = min(fogviewer_do_fog_layer_depth(param, param_1, param_2), 10000.0);
    Fogviewer_FogLayer param_3 = settings.fog;
    Fogviewer_FogRay param_4 = ray;
    float param_5 = settings.start_distance;
    float param_6 = of_fog;
    Fogviewer_FogSource source = fogviewer_do_fog_source(param_3, param_4, param_5, param_6);
    if (settings.surface_model) {
        Fogviewer_FogLayer param_7 = settings.fog;
        Fogviewer_FogRay param_8 = ray;
        of_fog = fogviewer_do_fog_surface_depth(param_7, param_8);
        source.range = min(ray.span, 999999996000.0);
        source.extinction = 1000000000.0;
    }
    Fogviewer_FogSettings param_9 = settings;
    Fogviewer_FogRay param_10 = ray;
    Fogviewer_FogSource param_11 = source;
    float param_12 = of_fog;
    return fogviewer_do_fog_share_of_light(param_9, param_10, param_11, param_12);
}

float fogviewer_do_fog_share(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Marched marched) {
    if (!(FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) {
        Fogviewer_FogSettings param = settings;
        Fogviewer_FogRay param_1 = ray.path;
        return fogviewer_do_fog_share_in_layers(param, param_1);
    }
    float seen = clamp(marched.fog_depth, 0.00100000005, 3.0);
    float stretch = max(marched.fog_span.y - marched.fog_span.x, 0.00100000005);
    float param_2 = seen;
    Fogviewer_FogSource source = Fogviewer_FogSource(marched.fog_span.x + ((stretch * fogviewer_do_fog_median_depth(param_2)) / seen), seen / stretch);
    Fogviewer_FogSettings param_3 = settings;
    Fogviewer_FogRay param_4 = ray.path;
    Fogviewer_FogSource param_5 = source;
    float param_6 = min(marched.fog_depth, 10000.0);
    return fogviewer_do_fog_share_of_light(param_3, param_4, param_5, param_6);
}

vec3 fogviewer_do_picked_color(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Marched marched) {
    vec3 _3840;
    if (fogviewer_the_RAMP) {
        float _3841_1 = length(ray.origin);
        float _3841_0 = 0.0;
        float _3841 = (ray.starts_elsewhere) ? _3841_1 : _3841_0;
        Fogviewer_FogRamp param = fogviewer_the_fog_ramp;
        float param_1 = ray.path.span + _3841;
        _3840 = fogviewer_do_fog_ramp_color(param, param_1);
    } else {
        _3840 = settings.color;
    }
    vec3 color = _3840;
    if (fogviewer_the_FROM_SKY) {
        vec3 param_2 = ray.path.direction;
        color = mix(color, fogviewer_do_blurred_sky(param_2), vec3(fogviewer_the_from_sky));
    }
    vec3 _3842;
    if (fogviewer_the_HAZE_COLOR && fogviewer_the_HAZE) {
        Fogviewer_FogSettings param_3 = settings;
        Fogviewer_Ray param_4 = ray;
        Fogviewer_Marched param_5 = marched;
        _3842 = mix(fogviewer_the_haze_color, color, vec3(fogviewer_do_fog_share(param_3, param_4, param_5)));
    } else {
        _3842 = color;
    }
    return _3842;
}

Fogviewer_Scattered fogviewer_do_picked_light(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Air air, Fogviewer_Marched marched) {
    Fogviewer_Shading shading = marched.shading;
    vec3 hidden = vec3(1.0) - air.transmittance;
    vec3 _3891 = hidden;
    vec3 glowing = _3891;
    Fogviewer_FogSettings param = settings;
    vec3 param_1 = ray.path.direction;
    vec3 glow = (glowing * shading.beam) * fogviewer_do_fog_glow(param, param_1);
    vec3 shaded = max(fogviewer_the_form_shade * (mix(vec3(shading.ambient), vec3(shading.diffuse), fogviewer_the_form_contrast) - vec3(1.0)) + vec3(1.0), vec3(0.0));
    Fogviewer_FogSettings param_2 = settings;
    Fogviewer_Ray param_3 = ray;
    Fogviewer_Marched param_4 = marched;
    vec3 _3892_1 = shaded;
    vec3 _3892_0 = vec3(shading.ambient);
    vec3 _3892 = ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) ? _3892_1 : _3892_0;
    vec3 color = fogviewer_do_picked_color(param_2, param_3, param_4) * _3892;
    return Fogviewer_Scattered(hidden * color + glow, glow);
}

vec3 fogviewer_do_real_optical_depth(inout Fogviewer_FogSettings settings, Fogviewer_FogRay ray) {
    settings.surface_model = false;
    settings.start_distance = 0.0;
    Fogviewer_FogSettings param = settings;
    Fogviewer_FogRay param_1 = ray;
    return fogviewer_do_fog_optical_depth(param, param_1);
}

vec3 fogviewer_do_layer_depth_at(Fogviewer_FogSettings settings, float height, float from_eye_level) {
    Fogviewer_FogLayer param = settings.haze;
    float param_1 = fogviewer_the_eye.y;
    float param_2 = height;
    vec3 nearer_top = vec3(from_eye_level) + (settings.haze_tint * fogviewer_do_fog_depth_upward(param, param_1, param_2));
    return min(fogviewer_the_fog_light.at_start - (nearer_top * fogviewer_the_fog_light.scale), fogviewer_the_fog_light.at_ground);
}

Fogviewer_FogLight fogviewer_do_fog_light_deepened(inout Fogviewer_FogLight light, float depth) {
    light.at_ground += vec3(depth);
    light.sun_at_ground *= exp((-depth) / light.sun_height);
    Fogviewer_FogLight param = light;
    vec3 param_1 = light.sky;
    light.diffuse = fogviewer_do_fog_diffuse(param, param_1);
    Fogviewer_FogLight param_2 = light;
    vec3 param_3 = vec3(0.0);
    light.of_sun = fogviewer_do_fog_diffuse(param_2, param_3);
    return light;
}

vec3 fogviewer_do_fog_soft_sky(Fogviewer_SoftSky sky, vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float sunward = 0.5 * dot(direction.xz, sky.sun_bearing) + 0.5;
    low *= (low * low);
    sunward *= sunward;
    return sky.everywhere + ((sky.low + (sky.sunward * (sunward * sunward))) * (low * low));
}

vec3 fogviewer_do_sky_past_fog(vec3 direction) {
    Fogviewer_SoftSky param = fogviewer_the_soft_sky;
    vec3 param_1 = direction;
    vec3 _3795 = fogviewer_do_fog_soft_sky(param, param_1);
    return _3795;
}

float fogviewer_do_fog_skyward(Fogviewer_SoftSky sky, vec3 direction) {
    float down = min(direction.y, 0.0) / sky.dip;
    return 1.0 / (down * down + 1.0);
}

vec3 fogviewer_do_fog_depth_at_end(Fogviewer_FogLight light, float climb, vec3 optical_depth) {
    return clamp(light.at_start - (optical_depth * (climb * light.scale)), vec3(0.0), light.at_ground);
}

float fogviewer_do_fog_phase(float cosine, float anisotropy) {
    float spread = inversesqrt(anisotropy * ((-2.0) * cosine + anisotropy) + 1.0);
    return (((0.25 * ((-anisotropy) * anisotropy + 1.0)) * spread) * spread) * spread;
}

Fogviewer_Scattered fogviewer_do_fog_scattered(Fogviewer_FogLight light, Fogviewer_FogRay ray, float rise, vec3 optical_depth, Fogviewer_Surroundings around) {
    vec3 direction = ray.direction;
    float sun_height = light.sun_height;
    bool up = rise > 0.0;
    float _2424_1 = max(rise, 9.99999997e-07);
    float _2424_0 = min(rise, -9.99999997e-07);
    float _2424 = (up) ? _2424_1 : _2424_0;
    float climb = _2424;
    float _2425_1 = 1.00199997 * sun_height;
    float _2425_0 = climb;
    float _2425 = (abs(climb - sun_height) < (0.00200000009 * sun_height)) ? _2425_1 : _2425_0;
    climb = _2425;
    vec3 start = max(light.at_start, vec3(0.0));
    Fogviewer_FogLight param = light;
    float param_1 = climb;
    vec3 param_2 = optical_depth;
    vec3 end = fogviewer_do_fog_depth_at_end(param, param_1, param_2);
    vec3 _2426_1 = vec3(0.0);
    vec3 _2426_0 = light.at_ground;
    vec3 _2426 = (up) ? _2426_1 : _2426_0;
    vec3 way_out = _2426;
    vec3 length_out = (start - way_out) / vec3(climb);
    vec3 clear = exp(-optical_depth);
    vec3 unturned = exp(-min(optical_depth * light.scale, length_out));
    float far = (1.0 - clear.y) * (1.0 - clear.y);
    float _2427_1 = far * far;
    float _2427_0 = 1.0;
    float _2427 = (ray.span < 9.99999984e+17) ? _2427_1 : _2427_0;
    far = _2427;
    vec3 blocked = mix(unturned, clear, vec3(far));
    vec3 of_way_out = (unturned - blocked) * exp((way_out - end) / vec3(climb));
    vec3 of_constant = (vec3(1.0) - blocked) - of_way_out;
    vec3 of_depth = (-of_way_out) * way_out + ((-blocked) * end + start);
    Fogviewer_FogLight param_3 = light;
    vec3 param_4 = end;
    vec3 of_beam = (-blocked) * fogviewer_do_fog_sun_left(param_3, param_4) + light.sun_at_start;
    vec3 _2428_1 = vec3(1.0);
    vec3 _2428_0 = light.sun_at_ground;
    vec3 _2428 = (up) ? _2428_1 : _2428_0;
    vec3 sun_at_way_out = _2428;
    of_beam = ((-of_way_out) * sun_at_way_out + of_beam) * (sun_height / (sun_height - climb));
    float first = start.y / sun_height;
    vec2 last = vec2((end.y / sun_height) + ((start.y - end.y) / climb), (way_out.y / sun_height) + length_out.y);
    vec2 apart = min(abs(last - vec2(first)), vec2(100.0));
    vec2 mean = min(last, vec2(first)) + (apart / (vec2(1.0) + sqrt(apart * apart + vec2(1.0))));
    float turns = mix(mean.x, mean.y, far) * ((1.0 / light.scale) - 1.0);
    float cosine = dot(direction, light.direction);
    float param_5 = cosine;
    float param_6 = exp(log(max(light.anisotropy, 9.99999997e-07)) * (2.0 * turns + 1.0));
    float wide = fogviewer_do_fog_phase(param_5, param_6);
    float param_7 = cosine;
    float param_8 = light.anisotropy;
    float narrow = fogviewer_do_fog_phase(param_7, param_8);
    float param_9 = 0.5;
    float param_10 = light.anisotropy;
    float shoulder = fogviewer_do_fog_phase(param_9, param_10);
    float excess = (narrow * narrow) / (wide * wide + (shoulder * shoulder));
    float phase = narrow * inversesqrt(1.0 + ((excess * turns) / (turns + 0.5)));
    phase = (((light.scale * turns) / (20.0 * turns + 5.0)) * (1.0 + cosine)) * (1.0 + cosine) + phase;
    float shaded = 1.0 - around.diffuse;
    vec3 level = light.diffuse.level - (light.of_sun.level * shaded);
    vec3 flow = light.diffuse.flow - (light.of_sun.flow * shaded);
    vec3 ground = light.diffuse.ground - (light.of_sun.ground * shaded);
    vec3 sunlight = light.sun * of_beam;
    vec3 many = (level + (flow * climb)) * of_constant + (-((flow * (1.0 - light.forwardness)) * of_depth));
    many += (mix(ground, around.sky, vec3(around.skyward)) * of_way_out + (ground * (blocked - clear)));
    many -= (sunlight * (((around.diffuse * 0.75) * sun_height) * (light.forwardness * climb + sun_height)));
    Fogviewer_Scattered found_1;
    found_1.glow = max(sunlight * ((around.beam * phase) / light.scale), vec3(0.0));
    found_1.light = max(many + found_1.glow, vec3(0.0));
    return found_1;
}

Fogviewer_Scattered fogviewer_do_lit_light(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Air air, Fogviewer_Marched marched) {
    Fogviewer_FogLight light = fogviewer_the_fog_light;
    vec3 direction = ray.path.direction;
    Fogviewer_FogSettings param = settings;
    Fogviewer_FogRay param_1 = ray.path;
    vec3 _3953 = fogviewer_do_real_optical_depth(param, param_1);
    vec3 depth = _3953;
    if ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM) || ray.starts_elsewhere) {
        float height = ray.path.eye_height;
        float _3942;
        if ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) {
            _3942 = marched.layer.start;
        } else {
            Fogviewer_FogSettings param_2 = settings;
            float param_3 = height - settings.fog.base_height;
            _3942 = fogviewer_do_fog_depth_from_eye_level(param_2, param_3);
        }
        float from_eye_level = _3942;
        Fogviewer_FogSettings param_4 = settings;
        float param_5 = height;
        float param_6 = from_eye_level;
        light.at_start = fogviewer_do_layer_depth_at(param_4, param_5, param_6);
        Fogviewer_FogLight param_7 = light;
        vec3 param_8 = max(light.at_start, vec3(0.0));
        light.sun_at_start = fogviewer_do_fog_sun_left(param_7, param_8);
    }
    float rise = direction.y;
    if ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) {
        float _3943_1 = marched.layer.of_volumes;
        float _3943_0 = 0.0;
        float _3943 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _3943_1 : _3943_0;
        float of_volumes = _3943;
        vec3 _3944_1 = depth + vec3(of_volumes);
        vec3 _3944_0 = air.optical_depth;
        vec3 _3944 = (fogviewer_the_SURFACE_MODEL) ? _3944_1 : _3944_0;
        depth = _3944;
        Fogviewer_FogLight _3945;
        if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
            Fogviewer_FogLight param_9 = light;
            float param_10 = (0.699999988 * light.scale) * of_volumes;
            Fogviewer_FogLight _4020 = fogviewer_do_fog_light_deepened(param_9, param_10);
            _3945 = _4020;
        } else {
            _3945 = light;
        }
        light = _3945;
        vec2 room = vec2(light.at_start.y - light.at_ground.y, max(light.at_start.y, 9.99999997e-07));
        room /= vec2(light.scale * clamp(depth.y, 9.99999972e-10, 30.0));
        float _3946_1 = 1.0;
        float _3946_0 = room.y;
        float _3946 = (light.at_start.y < (-0.00100000005)) ? _3946_1 : _3946_0;
        rise = clamp(rise, room.x, _3946);
    }
    Fogviewer_Shading shading = marched.shading;
    float ambient = max(shading.ambient, 9.99999975e-05);
    vec3 share = fogviewer_the_fog_tint * ambient;
    if (fogviewer_the_START_OR_CAP || fogviewer_the_SURFACE_MODEL) {
        depth = max(depth, vec3(0.00200000009));
        share *= ((vec3(1.0) - air.transmittance) / (vec3(1.0) - exp(-depth)));
    }
    vec3 param_11 = direction;
    Fogviewer_SoftSky param_12 = fogviewer_the_soft_sky;
    vec3 param_13 = direction;
    Fogviewer_Surroundings around = Fogviewer_Surroundings(fogviewer_do_sky_past_fog(param_11), fogviewer_do_fog_skyward(param_12, param_13), shading.beam / ambient, shading.diffuse / ambient);
    Fogviewer_FogLight param_14 = light;
    Fogviewer_FogRay param_15 = ray.path;
    float param_16 = rise;
    vec3 param_17 = depth;
    Fogviewer_Surroundings param_18 = around;
    Fogviewer_Scattered found_1 = fogviewer_do_fog_scattered(param_14, param_15, param_16, param_17, param_18);
    return Fogviewer_Scattered(share * found_1.light, share * found_1.glow);
}

Fogviewer_Air fogviewer_do_air_along(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Marched marched) {
    Fogviewer_Air air = Fogviewer_Air(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    if ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) {
        Fogviewer_FogLayer param = settings.haze;
        Fogviewer_FogRay param_1 = ray.path;
        float param_2 = settings.start_distance;
        air.optical_depth = vec3(marched.fog_depth) + (settings.haze_tint * fogviewer_do_fog_layer_depth(param, param_1, param_2));
    } else {
        Fogviewer_FogSettings param_3 = settings;
        Fogviewer_FogRay param_4 = ray.path;
        air.optical_depth = fogviewer_do_fog_optical_depth(param_3, param_4);
    }
    air.transmittance = max(exp(-air.optical_depth), vec3(1.0 - settings.max_opacity));
    Fogviewer_Scattered _4109;
    if ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) {
        Fogviewer_FogSettings param_5 = settings;
        Fogviewer_Ray param_6 = ray;
        Fogviewer_Air param_7 = air;
        Fogviewer_Marched param_8 = marched;
        _4109 = fogviewer_do_lit_light(param_5, param_6, param_7, param_8);
    } else {
        Fogviewer_FogSettings param_9 = settings;
        Fogviewer_Ray param_10 = ray;
        Fogviewer_Air param_11 = air;
        Fogviewer_Marched param_12 = marched;
        _4109 = fogviewer_do_picked_light(param_9, param_10, param_11, param_12);
    }
    Fogviewer_Scattered added = _4109;
    air.scattered = added.light;
    air.glow = added.glow;
    return air;
}

Fogviewer_AirPoint fogviewer_do_air_point_in(Fogviewer_FogSettings settings, vec3 offset, Fogviewer_Field field) {
    float haze_above = (fogviewer_the_eye.y + offset.y) - settings.haze.base_height;
    Fogviewer_FogLayer param = settings.fog;
    float param_1 = field.above;
    float _7424;
    if (fogviewer_the_HAZE) {
        Fogviewer_FogLayer param_2 = settings.haze;
        float param_3 = haze_above;
        _7424 = fogviewer_do_thinning_at(param_2, param_3);
    } else {
        _7424 = 0.0;
    }
    vec2 thinning = vec2(fogviewer_do_thinning_at(param, param_1), _7424);
    float _7425 = 1.0;
    return Fogviewer_AirPoint(field, haze_above, thinning, _7425);
}

Fogviewer_AirPoint fogviewer_do_air_point(Fogviewer_FogSettings settings, vec3 offset, int pattern_lod) {
    Fogviewer_FogLayer param = settings.fog;
    vec3 param_1 = offset;
    int param_2 = pattern_lod;
    Fogviewer_FogSettings param_3 = settings;
    vec3 param_4 = offset;
    Fogviewer_Field param_5 = fogviewer_do_field_at(param, param_1, param_2);
    return fogviewer_do_air_point_in(param_3, param_4, param_5);
}

Fogviewer_Lamp fogviewer_do_lamp_from(vec4 a, vec4 b, vec4 c, vec4 d, vec4 e, vec4 f) {
    return Fogviewer_Lamp(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.x, d.y, d.z, d.w, e.xyz, e.w, f.xyz, f.w);
}

Fogviewer_Lamp fogviewer_do_lamp_from_engine(int index) {
    FogviewerLamp given_1 = fogviewer_lamp(index);
    float outer = cos(radians(0.5 * given_1.cone));
    float inner = cos(radians((0.5 * given_1.cone) * (1.0 - given_1.softness)));
    float edge = max(inner - outer, 0.00100000005 * (1.0 - outer) + 9.99999972e-10);
    float share = max(0.5 * (1.0 - outer) + (edge * (-0.333333343)), 9.99999972e-10);
    float mean_cosine = ((0.25 * edge) * edge + ((outer * edge) * 0.333333343 + (((outer + edge) * (-0.5)) * (outer + edge) + 0.5))) / (2.0 * share);
    vec4 _8252_1 = vec4(outer, 1.0 / edge, share, max(mean_cosine, 0.0));
    vec4 _8252_0 = vec4(-3.0, 1.0, 1.0, 0.0);
    vec4 _8252 = (given_1.cone < 360.0) ? _8252_1 : _8252_0;
    vec4 beam = _8252;
    vec3 param = given_1.position;
    vec3 offset = fogviewer_do_offset_of(param);
    float param_1 = length(offset);
    vec3 light = given_1.light * (1.0 - fogviewer_do_faded_at(param_1));
    vec3 param_2 = given_1.direction;
    vec3 axis = normalize(fogviewer_do_in_our_axes(param_2));
    vec4 param_3 = vec4(offset, given_1.radius);
    vec4 param_4 = vec4(axis, beam.x);
    vec4 param_5 = vec4(light, beam.y);
    vec4 param_6 = vec4(beam.zw, 1.0, 0.0);
    vec4 param_7 = vec4(float(index));
    vec4 param_8 = vec4(0.0);
    return fogviewer_do_lamp_from(param_3, param_4, param_5, param_6, param_7, param_8);
}

vec2 fogviewer_do_mean_densities(Fogviewer_FogSettings settings, Fogviewer_AirPoint a, Fogviewer_AirPoint b) {
    Fogviewer_FogLayer param = settings.fog;
    vec2 param_1 = vec2(a.field.above, b.field.above);
    vec2 param_2 = vec2(a.thinning.x, b.thinning.x);
    float of_fog = settings.fog.density * fogviewer_do_mean_thinning(param, param_1, param_2);
    Fogviewer_FogLayer param_3 = settings.haze;
    vec2 param_4 = vec2(a.haze_above, b.haze_above);
    vec2 param_5 = vec2(a.thinning.y, b.thinning.y);
    float of_haze = settings.haze.density * fogviewer_do_mean_thinning(param_3, param_4, param_5);
    float _7464_1 = 0.25 * (a.field.unevenness + b.field.unevenness) + 0.5;
    float _7464_0 = 1.0;
    float _7464 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _7464_1 : _7464_0;
    float unevenness = _7464;
    return vec2(((of_fog * unevenness) * 0.5) * (a.outdoors + b.outdoors), fogviewer_the_HAZE ? of_haze : 0.0);
}

Fogviewer_LampLeg fogviewer_do_lamp_leg(Fogviewer_FogSettings settings, Fogviewer_Lamp lamp, Fogviewer_AirPoint at_lamp, Fogviewer_AirPoint there, vec3 way, float apart) {
    Fogviewer_FogSettings param = settings;
    Fogviewer_AirPoint param_1 = at_lamp;
    Fogviewer_AirPoint param_2 = there;
    vec2 mean = fogviewer_do_mean_densities(param, param_1, param_2);
    float added = 0.0;
    float fog_depth = mean.x * apart;
    bool _7523;
    float _7524;
    int row = 0;
    while (true) {
        bool _7544_1 = row < int(fogviewer_the_volume_count);
        bool _7544_0 = (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES);
        bool _7544 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _7544_1 : _7544_0;
        if (_7544) {
            int param_3 = row;
            Fogviewer_Volume volume = fogviewer_do_volume_number(param_3);
            Fogviewer_Volume param_4 = volume;
            vec3 param_5 = lamp.offset - volume.centre;
            vec3 start = fogviewer_do_in_volume(param_4, param_5);
            Fogviewer_Volume param_6 = volume;
            vec3 param_7 = way;
            vec3 along = fogviewer_do_in_volume(param_6, param_7);
            vec3 end = start + (along * apart);
            if (volume.box) {
                _7523 = all(lessThan(abs(end), vec3(1.0)));
            } else {
                _7523 = dot(end, end) < 1.0;
            }
            bool inside = _7523;
            if (inside) {
                Fogviewer_Volume param_8 = volume;
                vec3 param_9 = end;
                float param_10 = there.field.swell;
                _7524 = volume.density * fogviewer_do_filling(param_8, param_9, param_10);
            } else {
                _7524 = 0.0;
            }
            added += _7524;
            float middle = (-dot(start, along)) / dot(along, along);
            vec3 param_11 = start + (along * middle);
            vec3 param_12 = along;
            float param_13 = (-0.5) * volume.softness + 1.0;
            bool param_14 = volume.box;
            vec2 crossed = clamp(vec2(middle) + fogviewer_do_chord(param_11, param_12, param_13, param_14), vec2(0.0), vec2(apart));
            fog_depth = volume.density * max(crossed.y - crossed.x, 0.0) + fog_depth;
            row++;
            continue;
        } else {
            break;
        }
    }
    float of_fog = max((settings.fog.density * there.thinning.x) * there.outdoors + added, 0.0) * there.field.unevenness;
    return Fogviewer_LampLeg(settings.haze.density * there.thinning.y + of_fog, mean.y * apart + max(fog_depth, 0.0));
}

float fogviewer_do_depth_from_eye(Fogviewer_FogSettings settings, Fogviewer_EyeLeg leg, Fogviewer_AirPoint there, float range) {
    vec4 param = vec4(0.0);
    vec4 param_1 = vec4(0.0);
    vec4 param_2 = vec4(0.0);
    vec4 param_3 = vec4(0.0);
    vec4 param_4 = vec4(0.0);
    vec4 param_5 = vec4(0.0);
    Fogviewer_Lamp at_eye = fogviewer_do_lamp_from(param, param_1, param_2, param_3, param_4, param_5);
    Fogviewer_FogSettings param_6 = settings;
    Fogviewer_Lamp param_7 = at_eye;
    Fogviewer_AirPoint param_8 = leg.at_eye;
    Fogviewer_AirPoint param_9 = there;
    vec3 param_10 = leg.direction;
    float param_11 = max(range - settings.start_distance, 0.0);
    return fogviewer_do_lamp_leg(param_6, param_7, param_8, param_9, param_10, param_11).depth;
}

float fogviewer_do_halo_radius(float metres, float depth) {
    return (((0.280000001 * metres) * (1.0 - fogviewer_the_lamp_anisotropy)) * depth) / (0.180000007 * depth + 1.0);
}

float fogviewer_do_halo_in_fog(float range, float depth, float density) {
    float param = min(range, (1.5 * depth) / max(density, 9.99999996e-13));
    float param_1 = depth;
    return fogviewer_do_halo_radius(param, param_1);
}

Fogviewer_Spread fogviewer_do_spread_of(Fogviewer_Lamp lamp, float depth) {
    float spot = min(2.0 * lamp.mean_cosine, 1.0);
    float width = (-4.0) * max(lamp.mean_cosine * exp(0.360000014 * fogviewer_the_log_anisotropy), 0.5) + 4.0;
    float tail = max((depth + 0.920000017) / (depth + 1.79999995), 1.0 - spot);
    float share = lamp.sphere_share * ((lamp.mean_cosine * (-0.689999998)) * max(-lamp.axis.y, 0.0) + 1.0);
    return Fogviewer_Spread(width, ((share * (1.0 - tail)) * 6.0) / width, (share * tail) * 4.0, spot * exp((0.159999996 * depth + 0.629999995) * fogviewer_the_log_anisotropy));
}

float fogviewer_do_later_anisotropy(float depth) {
    return exp(fogviewer_the_log_anisotropy * (0.400000006 * depth + 1.64999998));
}

float fogviewer_do_lobe_of(float anisotropy) {
    return (1.0 - anisotropy) / (1.0 + anisotropy);
}

float fogviewer_do_steps_for(float range, float depth) {
    return max(floor((fogviewer_the_glow_steps.y * min(sqrt(25.0 / range), 1.0)) * exp((-0.150000006) * depth) + 0.5), fogviewer_the_glow_steps.x);
}

float fogviewer_do_tangent_at(Fogviewer_Passing passing, float range) {
    float beyond = range - passing.nearest;
    float apart = length(vec2(beyond, passing.miss));
    float _7815_1 = passing.miss / (apart - beyond);
    float _7815_0 = (apart + beyond) / passing.miss;
    float _7815 = (beyond < 0.0) ? _7815_1 : _7815_0;
    return _7815;
}

vec2 fogviewer_do_within_cone(Fogviewer_Lamp lamp, Fogviewer_Passing passing, vec3 direction) {
    float along = dot(direction, lamp.axis);
    float across = dot(passing.aside, lamp.axis) / passing.miss;
    float cosine = lamp.outer_cosine;
    float room = (-cosine) * cosine + (along * along + (across * across));
    float root = across + sqrt(max(room, 0.0));
    float _7844_1 = root / (cosine - along);
    float _7844_0 = 1.00000002e+30;
    float _7844 = (cosine > along) ? _7844_1 : _7844_0;
    vec2 found_1 = vec2((cosine + along) / max(root, 9.99999968e-21), _7844);
    vec2 _7845;
    if (cosine <= 0.0) {
        _7845 = vec2(0.0, 1.00000002e+30);
    } else {
        bvec2 _7905 = bvec2((room > 0.0) && (root > 0.0));
        _7845 = vec2(_7905.x ? found_1.x : vec2(0.0).x, _7905.y ? found_1.y : vec2(0.0).y);
    }
    return _7845;
}

float fogviewer_do_phase(float cosine, float anisotropy) {
    float param = cosine;
    float param_1 = anisotropy;
    return fogviewer_do_fog_phase(param, param_1) * 0.318309873;
}

float fogviewer_do_beam_share(Fogviewer_Lamp lamp, float cosine) {
    float ramp = clamp((cosine - lamp.outer_cosine) * lamp.edge_sharpness, 0.0, 1.0);
    return ramp * ramp;
}

float fogviewer_do_later_orders(float depth, float left) {
    float _7662_1 = depth * ((-depth) * 0.333333343 + 0.5);
    float _7662_0 = ((1.0 - left) / depth) - left;
    float _7662 = (depth < 0.0500000007) ? _7662_1 : _7662_0;
    return 1.20000005 * _7662;
}

float fogviewer_do_spread_share(Fogviewer_Spread spread, float cosine) {
    float ramp = max(1.0 + ((cosine - 1.0) / spread.cone_width), 0.0);
    float param = cosine;
    float param_1 = spread.tail_anisotropy;
    return (spread.in_cone * ramp) * ramp + (spread.in_tail * fogviewer_do_fog_phase(param, param_1));
}

float fogviewer_do_lamplight_in_air(Fogviewer_Lamp lamp, vec3 from_lamp) {
    vec3 param = lamp.offset + from_lamp;
    return fogviewer_lamplight(int(lamp.shadow_row), fogviewer_do_in_their_world(param));
}

float fogviewer_do_halo_light_in_air(Fogviewer_Lamp lamp, vec3 from_lamp, float jitter) {
    return 1.0;
}

float fogviewer_do_sweep(Fogviewer_FogSettings settings, Fogviewer_Prepared own, Fogviewer_GlowRay ray, bool later, float steps) {
    Fogviewer_Lamp lamp = own.lamp;
    Fogviewer_Sighting sighting = own.sighting;
    vec3 to_lamp = lamp.offset - ray.origin;
    float range = length(to_lamp);
    float depth = sighting.fog_depth + sighting.haze_depth;
    float nearest = dot(to_lamp, ray.direction);
    float blur = fogviewer_the_glow_blur;
    float _7909_1 = sighting.halo_radius;
    float _7909_0 = 0.0;
    float _7909 = (later) ? _7909_1 : _7909_0;
    float size = length(vec3(0.5 * lamp.size, blur * range, _7909));
    vec3 aside = (ray.direction * nearest) - to_lamp;
    Fogviewer_Passing passing = Fogviewer_Passing(nearest, aside, sqrt((size * size + dot(aside, aside)) + 9.99999997e-07));
    Fogviewer_Passing param = passing;
    float param_1 = clamp(settings.start_distance, ray.first, ray.range);
    Fogviewer_Passing param_2 = passing;
    float param_3 = ray.range;
    vec2 tangents = vec2(fogviewer_do_tangent_at(param, param_1), fogviewer_do_tangent_at(param_2, param_3));
    vec2 _7910;
    if (later) {
        _7910 = tangents;
    } else {
        Fogviewer_Lamp param_4 = lamp;
        Fogviewer_Passing param_5 = passing;
        vec3 param_6 = ray.direction;
        _7910 = clamp(fogviewer_do_within_cone(param_4, param_5, param_6), vec2(tangents.x), vec2(tangents.y));
    }
    tangents = _7910;
    float _7911;
    if (later) {
        _7911 = own.later_lobe;
    } else {
        float param_7 = fogviewer_the_lamp_anisotropy;
        _7911 = fogviewer_do_lobe_of(param_7);
    }
    float lobe = _7911;
    vec2 ends = vec2(1.0) / (tangents + vec2(lobe));
    float stride = max(ends.x - ends.y, 0.0) / max(steps, 1.0);
    float sum = 0.0;
    bool _8032_1 = false || (!later);
    bool _8032_0 = (FOGVIEWER_HAS_FORM && fogviewer_the_FORM);
    bool _8032 = (!(FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) ? _8032_1 : _8032_0;
    bool has_edges = _8032;
    bool is_guessed = false;
    float _7912_1 = ray.jitter;
    float _7912_0 = fogviewer_the_even_jitter;
    float _7912 = (has_edges || false) ? _7912_1 : _7912_0;
    float _8042 = 0.999000013 * _7912;
    vec3 _7913;
    float _7914;
    float _7915;
    float _7916;
    for (float taken = _8042; taken < ((stride > 0.0) ? steps : 0.0); taken += 1.0) {
        float widened = 1.0 / max((-taken) * stride + ends.x, ends.y);
        float tangent = max(widened - lobe, tangents.x);
        float square = tangent * tangent;
        float scale = (0.5 * passing.miss) / tangent;
        float beyond = scale * (square - 1.0);
        float apart = scale * (square + 1.0);
        float along = max(nearest + beyond, 0.0);
        vec3 from_lamp = aside + (ray.direction * beyond);
        vec3 way = from_lamp / vec3(apart);
        Fogviewer_FogSettings param_8 = settings;
        vec3 param_9 = lamp.offset + from_lamp;
        int param_10 = later ? 1 : 2;
        Fogviewer_AirPoint there = fogviewer_do_air_point(param_8, param_9, param_10);
        if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
            _7913 = normalize(from_lamp + vec3(9.99999972e-10));
        } else {
            _7913 = way;
        }
        Fogviewer_FogSettings param_11 = settings;
        Fogviewer_Lamp param_12 = lamp;
        Fogviewer_AirPoint param_13 = own.at_lamp;
        Fogviewer_AirPoint param_14 = there;
        vec3 param_15 = _7913;
        float param_16 = apart;
        Fogviewer_LampLeg leg = fogviewer_do_lamp_leg(param_11, param_12, param_13, param_14, param_15, param_16);
        if (is_guessed) {
            _7914 = (depth * along) / range;
        } else {
            Fogviewer_FogSettings param_17 = settings;
            Fogviewer_EyeLeg param_18 = ray.leg;
            Fogviewer_AirPoint param_19 = there;
            float param_20 = along;
            _7914 = fogviewer_do_depth_from_eye(param_17, param_18, param_19, param_20);
        }
        float path = leg.depth + _7914;
        float left = exp(-path);
        float cosine = (-beyond) / apart;
        float off_axis = dot(way, lamp.axis);
        if (later) {
            float param_21 = path;
            float param_22 = left;
            float param_23 = path;
            float param_24 = cosine;
            float param_25 = fogviewer_do_later_anisotropy(param_23);
            Fogviewer_Spread param_26 = own.spread;
            float param_27 = off_axis;
            _7915 = (fogviewer_do_later_orders(param_21, param_22) * fogviewer_do_phase(param_24, param_25)) * fogviewer_do_spread_share(param_26, param_27);
        } else {
            float param_28 = cosine;
            float param_29 = fogviewer_the_lamp_anisotropy;
            Fogviewer_Lamp param_30 = lamp;
            float param_31 = off_axis;
            _7915 = (left * fogviewer_do_phase(param_28, param_29)) * fogviewer_do_beam_share(param_30, param_31);
        }
        float sent = _7915;
        if (later) {
            Fogviewer_Lamp param_32 = lamp;
            vec3 param_33 = from_lamp;
            float param_34 = 0.370000005 * taken;
            _7916 = fogviewer_do_halo_light_in_air(param_32, param_33, param_34);
        } else {
            Fogviewer_Lamp param_35 = lamp;
            vec3 param_36 = from_lamp;
            _7916 = fogviewer_do_lamplight_in_air(param_35, param_36);
        }
        sent *= _7916;
        sum += ((((leg.density * sent) * widened) * widened) / (1.0 + square));
    }
    return ((2.0 * sum) * stride) / passing.miss;
}

vec3 fogviewer_do_light_past_haze(Fogviewer_FogSettings settings, Fogviewer_Prepared own) {
    return (own.lamp.light * exp((vec3(1.0) - settings.haze_tint) * min(own.sighting.haze_depth, 1.0))) * (own.lamp.in_fog * settings.max_opacity);
}

vec3 fogviewer_do_glow_of_lamps(inout Fogviewer_FogSettings settings, Fogviewer_Ray ray, float jitter) {
    float _8359_1 = 0.0;
    float _8359_0 = settings.fog.density;
    float _8359 = (settings.surface_model) ? _8359_1 : _8359_0;
    settings.fog.density = _8359;
    Fogviewer_FogSettings param = settings;
    vec3 param_1 = vec3(0.0);
    int param_2 = 0;
    Fogviewer_AirPoint at_eye = fogviewer_do_air_point(param, param_1, param_2);
    Fogviewer_GlowRay along = Fogviewer_GlowRay(vec3(0.0), ray.path.direction, 0.0, min(ray.path.span, 1000000.0), jitter, Fogviewer_EyeLeg(at_eye, ray.path.direction));
    vec3 sum = vec3(0.0);
    Fogviewer_FogSettings param_31;
    Fogviewer_Prepared param_32;
    Fogviewer_GlowRay param_33;
    bool param_34;
    float param_35;
    float _8360;
    for (int index = 0; index < int(fogviewer_the_now.lamp_count); index++) {
        int param_3 = index;
        Fogviewer_Lamp lamp = fogviewer_do_lamp_from_engine(param_3);
        float range = length(lamp.offset) + 9.99999997e-07;
        Fogviewer_FogSettings param_4 = settings;
        vec3 param_5 = lamp.offset;
        int param_6 = 2;
        Fogviewer_AirPoint at_lamp = fogviewer_do_air_point(param_4, param_5, param_6);
        Fogviewer_AirPoint level = at_lamp;
        level.field.unevenness = 1.0;
        Fogviewer_FogSettings param_7 = settings;
        Fogviewer_EyeLeg param_8 = Fogviewer_EyeLeg(at_eye, lamp.offset / vec3(range));
        Fogviewer_AirPoint param_9 = at_lamp;
        float param_10 = range;
        float depth = fogviewer_do_depth_from_eye(param_7, param_8, param_9, param_10);
        if (depth < 14.0) {
            if (fogviewer_the_HAZE) {
                vec3 param_11 = fogviewer_the_eye;
                vec3 param_12 = fogviewer_the_eye + lamp.offset;
                Fogviewer_FogLayer param_13 = settings.haze;
                Fogviewer_FogRay param_14 = fogviewer_do_fog_ray_to(param_11, param_12);
                float param_15 = 0.0;
                _8360 = fogviewer_do_fog_layer_depth(param_13, param_14, param_15);
            } else {
                _8360 = 0.0;
            }
            float haze_depth = _8360;
            Fogviewer_FogSettings param_16 = settings;
            Fogviewer_Lamp param_17 = lamp;
            Fogviewer_AirPoint param_18 = level;
            Fogviewer_AirPoint param_19 = level;
            vec3 param_20 = vec3(0.0, 1.0, 0.0);
            float param_21 = 0.0;
            float param_22 = range;
            float param_23 = depth;
            float param_24 = fogviewer_do_lamp_leg(param_16, param_17, param_18, param_19, param_20, param_21).density;
            float halo = fogviewer_do_halo_in_fog(param_22, param_23, param_24);
            Fogviewer_Sighting sighting = Fogviewer_Sighting(max(depth - haze_depth, 0.0), haze_depth, 0.0, 1.0, 0.0, halo, 0.0, 0.0);
            Fogviewer_Lamp param_25 = lamp;
            float param_26 = depth;
            float param_27 = depth;
            float param_28 = fogviewer_do_later_anisotropy(param_27);
            Fogviewer_Prepared own = Fogviewer_Prepared(lamp, sighting, fogviewer_do_spread_of(param_25, param_26), at_lamp, at_eye, fogviewer_do_lobe_of(param_28), 0.0, 0.0);
            float param_29 = range;
            float param_30 = depth;
            float _8462 = fogviewer_do_steps_for(param_29, param_30);
            float glow = 0.0;
            float steps = _8462;
            int order = 0;
            while (order < 2) {
                param_31 = settings;
                param_32 = own;
                param_33 = along;
                param_34 = order == 1;
                param_35 = ceil(steps / float(order + 1));
                glow += fogviewer_do_sweep(param_31, param_32, param_33, param_34, param_35);
                order++;
                continue;
            }
            Fogviewer_FogSettings param_36 = settings;
            Fogviewer_Prepared param_37 = own;
            sum += (fogviewer_do_light_past_haze(param_36, param_37) * glow);
        }
    }
    return sum;
}

FogviewerMarch fogviewer_march(FogviewerSettings given_1, vec3 from, vec3 end, float to_sky) {
    FogviewerSettings param = given_1;
    vec3 param_1 = from;
    fogviewer_do_begin(param, param_1);
    vec3 _8906;
    if (to_sky > 0.5) {
        vec3 param_2 = end;
        _8906 = fogviewer_do_in_our_axes(param_2);
    } else {
        vec3 param_3 = end;
        _8906 = fogviewer_do_offset_of(param_3);
    }
    vec3 way = _8906;
    float range = max(length(way), 9.99999972e-10);
    vec3 param_4 = way / vec3(range);
    float param_5 = (to_sky > 0.5) ? 0.0 : range;
    Fogviewer_Ray ray = fogviewer_do_ray_from_eye(param_4, param_5);
    Fogviewer_Marched marched;
    if ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) {
        Fogviewer_FogSettings param_6 = fogviewer_the_fog;
        Fogviewer_Ray param_7 = ray;
        float param_8 = fogviewer_the_now.jitter;
        marched = fogviewer_do_march_through_form(param_6, param_7, param_8);
    } else {
        Fogviewer_FogSettings param_9 = fogviewer_the_fog;
        Fogviewer_Ray param_10 = ray;
        float param_11 = fogviewer_the_now.jitter;
        marched = fogviewer_do_march_clear_of_form(param_9, param_10, param_11);
    }
    Fogviewer_FogSettings param_12 = fogviewer_the_fog;
    Fogviewer_Ray param_13 = ray;
    Fogviewer_Marched param_14 = marched;
    Fogviewer_Air air = fogviewer_do_air_along(param_12, param_13, param_14);
    if ((FOGVIEWER_HAS_LAMPS && fogviewer_the_LAMPS)) {
        Fogviewer_FogSettings param_15 = fogviewer_the_fog;
        Fogviewer_Ray param_16 = ray;
        float param_17 = fogviewer_the_now.jitter;
        vec3 _8951 = fogviewer_do_glow_of_lamps(param_15, param_16, param_17);
        air.scattered += _8951;
    }
    return FogviewerMarch(air.transmittance, air.scattered * fogviewer_the_now.exposure, marched.fog_depth, marched.fog_span);
}
