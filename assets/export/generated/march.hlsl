// Made from the viewer's shaders by scripts/make_marching.py.

struct Fogviewer_FogRay {
    float3 direction;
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
    float3 haze_tint;
    bool surface_model;
    float start_distance;
    float max_opacity;
    float3 color;
    float3 glow_color;
    float glow_exponent;
    float3 sun_direction;
};

struct Fogviewer_Diffuse {
    float3 level;
    float3 flow;
    float3 ground;
};

struct Fogviewer_FogLight {
    float3 sun;
    float3 sky;
    float3 direction;
    float sun_height;
    float anisotropy;
    float scale;
    float forwardness;
    float3 at_start;
    float3 at_ground;
    float3 sun_at_start;
    float3 sun_at_ground;
    Fogviewer_Diffuse diffuse;
    Fogviewer_Diffuse of_sun;
};

struct Fogviewer_SoftSky {
    float3 everywhere;
    float3 low;
    float3 sunward;
    float2 sun_bearing;
    float dip;
};

struct Fogviewer_Surroundings {
    float3 sky;
    float skyward;
    float beam;
    float diffuse;
};

struct Fogviewer_Scattered {
    float3 light;
    float3 glow;
};

struct Fogviewer_FogRamp {
    float4 stop0;
    float4 stop1;
    float4 stop2;
    float4 stop3;
    float4 stop4;
    float4 stop5;
    float4 stop6;
    float4 stop7;
};

struct Fogviewer_SkyGradient {
    float3 zenith;
    float3 horizon;
    float3 flush;
    float3 sun_direction;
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
    float2 fog_span;
    Fogviewer_LayerDepths layer;
};

struct Fogviewer_Ray {
    float3 origin;
    Fogviewer_FogRay path;
    bool starts_elsewhere;
    bool ends_on_land;
};

struct Fogviewer_Air {
    float3 transmittance;
    float3 scattered;
    float3 glow;
    float3 optical_depth;
};

struct Fogviewer_RoomGrid {
    float4 corner;
    float4 last;
    float2 east;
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
    float2 eye;
    float2 downwind;
    float per_metre;
    float upward;
    float closeness;
    float2 loop_shift;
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
    float3 centre;
    float3 per_metre;
    float2 east;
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
    float3 origin;
    float3 direction;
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
    float2 among_rooms;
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
    float4 moments;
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
    float3 offset;
    float size;
    float3 axis;
    float outer_cosine;
    float3 light;
    float edge_sharpness;
    float sphere_share;
    float mean_cosine;
    float in_fog;
    float reach;
    float3 beam_right;
    float shadow_row;
    float3 beam_up;
    float shadow_strength;
};

struct Fogviewer_AirPoint {
    Fogviewer_Field field;
    float haze_above;
    float2 thinning;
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
    float3 direction;
};

struct Fogviewer_Passing {
    float nearest;
    float3 aside;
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
    float3 origin;
    float3 direction;
    float first;
    float range;
    float jitter;
    Fogviewer_EyeLeg leg;
};

struct Fogviewer_Rooms {
    Fogviewer_RoomGrid first;
    int count;
    float3 eye;
    float3 low;
    float3 high;
    float cell;
    float indoors;
};

struct Fogviewer_Form {
    float billows;
    float wisps;
    float follow;
    float feature;
    float2 lift;
    float slope;
    float reach;
    float step_bias;
};

struct Fogviewer_Ground {
    float cell;
};

struct Fogviewer_BillowLight {
    float3 sun;
    float contrast;
    float penumbra;
    float sun_reach;
};

static const Fogviewer_Shading fogviewer_constant_1831 = { 1.0f, 1.0f, 1.0f };
static const Fogviewer_LayerDepths fogviewer_constant_1833 = { 0.0f, 0.0f, 0.0f, 0.0f };
static const Fogviewer_Air fogviewer_constant_1841 = { 0.0f.xxx, 0.0f.xxx, 0.0f.xxx, 0.0f.xxx };
static const Fogviewer_Room fogviewer_constant_1845 = { 1.0f, 0.0f };
static const Fogviewer_Crossing fogviewer_constant_1882 = { 0.0f, 0.0f, 1.00000002e+30f, 1.00000002e+30f, false, 0.0f };
static const Fogviewer_VolumeSet fogviewer_constant_1885 = { 0u, 0u, 0.0f };
static const Fogviewer_StepRules fogviewer_constant_1909 = { 1.60000002f, 1.0f, 2.0f, 1.0f, 3.0f, 0.0f, 0.00999999978f, 0.349999994f, 0.0f, false };
static const Fogviewer_Gathered fogviewer_constant_1927 = { 1.0f, float4(9.99999968e-21f, 0.0f, 0.0f, 0.0f), 9.99999968e-21f, 9.99999968e-21f, 0.0f };

static FogviewerSettings fogviewer_the_now;
static float3 fogviewer_the_own_eye;
static float fogviewer_the_end_distance;
static float fogviewer_the_eye_above_level;
static float3 fogviewer_the_eye;
static Fogviewer_FogLight fogviewer_the_fog_light;
static bool fogviewer_the_LIT;
static float fogviewer_the_mean_sunlit;
static bool fogviewer_the_SHAFTS;
static float fogviewer_the_shaft_darkness;
static Fogviewer_SkyGradient fogviewer_the_sky_gradient;
static Fogviewer_SoftSky fogviewer_the_soft_sky;
static bool fogviewer_the_FORM;
static bool fogviewer_the_RAMP;
static Fogviewer_FogRamp fogviewer_the_fog_ramp;
static bool fogviewer_the_FROM_SKY;
static float fogviewer_the_from_sky;
static bool fogviewer_the_HAZE_COLOR;
static bool fogviewer_the_HAZE;
static float3 fogviewer_the_haze_color;
static float3 fogviewer_the_form_shade;
static float3 fogviewer_the_form_contrast;
static bool fogviewer_the_VOLUMES;
static bool fogviewer_the_SURFACE_MODEL;
static float3 fogviewer_the_fog_tint;
static bool fogviewer_the_START_OR_CAP;
static Fogviewer_Rooms fogviewer_the_rooms;
static int fogviewer_the_shaft_steps;
static Fogviewer_Form fogviewer_the_form;
static bool fogviewer_the_MIST;
static Fogviewer_Pattern fogviewer_the_pattern;
static bool fogviewer_the_CLOSE;
static bool fogviewer_the_PATTERN;
static float fogviewer_the_volume_count;
static Fogviewer_Ground fogviewer_the_ground;
static float fogviewer_the_engine_quality;
static Fogviewer_BillowLight fogviewer_the_billow_light;
static bool fogviewer_the_LAND_SHADOWS;
static float fogviewer_the_log_anisotropy;
static float fogviewer_the_lamp_anisotropy;
static float fogviewer_the_glow_blur;
static float fogviewer_the_even_jitter;
static float2 fogviewer_the_glow_steps;
static Fogviewer_FogSettings fogviewer_the_fog;
static bool fogviewer_the_LAMPS;

float3 fogviewer_do_in_our_axes(float3 way) {
    return float3(dot(way, fogviewer_the_now.east), dot(way, fogviewer_the_now.up), dot(way, fogviewer_the_now.south));
}

float3 fogviewer_do_fog_upright(FogviewerSettings settings, float3 offset) {
    bool3 _3121 = (abs(settings.up.x) < 0.899999976f).xxx;
    float3 side = float3(_3121.x ? float3(1.0f, 0.0f, 0.0f).x : float3(0.0f, 0.0f, 1.0f).x, _3121.y ? float3(1.0f, 0.0f, 0.0f).y : float3(0.0f, 0.0f, 1.0f).y, _3121.z ? float3(1.0f, 0.0f, 0.0f).z : float3(0.0f, 0.0f, 1.0f).z);
    side = normalize(side - (settings.up * dot(side, settings.up)));
    return float3(dot(offset, side), dot(offset, settings.up), dot(offset, cross(side, settings.up)));
}

Fogviewer_FogSettings fogviewer_do_fog_layers(FogviewerSettings settings) {
    Fogviewer_FogSettings layers;
    layers.fog.density = settings.density;
    layers.fog.falloff = settings.falloff;
    layers.fog.base_height = settings.base_height;
    layers.fog.constant_below_base = settings.constant_below_base > 0.5f;
    layers.haze.density = settings.haze_density;
    layers.haze.falloff = settings.haze_falloff;
    layers.haze.base_height = settings.haze_base_height;
    layers.haze.constant_below_base = settings.haze_constant_below_base > 0.5f;
    layers.haze_tint = settings.haze_tint;
    layers.surface_model = settings.surface_model > 0.5f;
    layers.start_distance = settings.start_distance;
    layers.max_opacity = settings.max_opacity;
    layers.color = settings.color;
    layers.glow_color = settings.glow_color;
    layers.glow_exponent = settings.glow_exponent;
    FogviewerSettings param = settings;
    float3 param_1 = settings.sun_direction;
    layers.sun_direction = normalize(fogviewer_do_fog_upright(param, param_1));
    return layers;
}

Fogviewer_FogRamp fogviewer_do_fog_ramp_of(FogviewerSettings settings) {
    Fogviewer_FogRamp ramp;
    ramp.stop0 = float4(settings.color + ((settings.stop_0_color - settings.color) * settings.ramp), settings.stop_0_distance);
    ramp.stop1 = float4(settings.color + ((settings.stop_1_color - settings.color) * settings.ramp), settings.stop_1_distance);
    ramp.stop2 = float4(settings.color + ((settings.stop_2_color - settings.color) * settings.ramp), settings.stop_2_distance);
    ramp.stop3 = float4(settings.color + ((settings.stop_3_color - settings.color) * settings.ramp), settings.stop_3_distance);
    ramp.stop4 = float4(settings.color + ((settings.stop_4_color - settings.color) * settings.ramp), settings.stop_4_distance);
    ramp.stop5 = float4(settings.color + ((settings.stop_5_color - settings.color) * settings.ramp), settings.stop_5_distance);
    ramp.stop6 = float4(settings.color + ((settings.stop_6_color - settings.color) * settings.ramp), settings.stop_6_distance);
    ramp.stop7 = float4(settings.color + ((settings.stop_7_color - settings.color) * settings.ramp), settings.stop_7_distance);
    return ramp;
}

Fogviewer_SkyGradient fogviewer_do_fog_gradient_of(FogviewerSettings settings, float3 sun_direction) {
    Fogviewer_SkyGradient gradient;
    gradient.zenith = settings.sky_zenith;
    gradient.horizon = settings.sky_horizon;
    gradient.flush = settings.sky_flush;
    gradient.sun_direction = sun_direction;
    return gradient;
}

float3 fogviewer_do_offset_of(float3 place) {
    float3 param = place - fogviewer_the_own_eye;
    return fogviewer_do_in_our_axes(param) * fogviewer_the_now.metres_per_unit;
}

void fogviewer_do_begin_form(float most_ground, float largest_bank, float nearest_bank) {
    float feature = max(fogviewer_the_now.feature_size, 0.00100000005f);
    float height = 4.60519981f / max(fogviewer_the_now.falloff, 9.99999972e-10f);
    float2 lift = (float2(-0.600000024f, 0.600000024f) * fogviewer_the_now.billows) + (float2(fogviewer_the_now.metres_per_unit * dot(fogviewer_the_now.ground_low, fogviewer_the_now.up), most_ground) * fogviewer_the_now.follow_ground);
    float _8495_1 = min(((fogviewer_the_eye.y - fogviewer_the_now.base_height) - height) - lift.y, nearest_bank) / feature;
    float _8495_0 = 1000000000.0f;
    float _8495 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _8495_1 : _8495_0;
    float features_away = _8495;
    float _8496_1 = 300.0f * feature;
    float _8496_0 = 0.0f;
    float _8496 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _8496_1 : _8496_0;
    float _8497;
    if ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST) || fogviewer_the_SHAFTS) {
        float3 param = fogviewer_the_now.ground_high;
        float3 param_1 = fogviewer_the_now.ground_low;
        _8497 = length(fogviewer_do_offset_of(param) - fogviewer_do_offset_of(param_1));
    } else {
        _8497 = 0.0f;
    }
    float reach = max(_8496, _8497);
    float slope = mad(0.600000024f, fogviewer_the_now.follow_ground, (0.800000012f * fogviewer_the_now.billows) / feature) + 0.00100000005f;
    Fogviewer_Form _8589 = { fogviewer_the_now.billows, fogviewer_the_now.wisps, fogviewer_the_now.follow_ground, feature, lift, slope, reach, feature * clamp(mad(0.200000003f, features_away, -0.600000024f), 0.200000003f, 1.0f) };
    fogviewer_the_form = _8589;
    fogviewer_the_CLOSE = features_away < 4.0f;
    float3 param_2 = fogviewer_the_now.ground_high;
    float3 param_3 = fogviewer_the_now.ground_low;
    fogviewer_the_ground.cell = abs(fogviewer_do_offset_of(param_2).x - fogviewer_do_offset_of(param_3).x) * 0.0009765625f;
    float3 param_4 = fogviewer_the_now.grain;
    float2 downwind = normalize(fogviewer_do_in_our_axes(param_4).xz + 9.99999972e-10f.xx) / feature.xx;
    float3 param_5 = fogviewer_the_now.drift + (fogviewer_the_now.wind * fogviewer_the_now.time);
    float2 moved = fogviewer_the_eye.xz - fogviewer_do_in_our_axes(param_5).xz;
    float2 place = float2(dot(moved, downwind), mad(moved.y, downwind.x, -(moved.x * downwind.y)));
    Fogviewer_Pattern _8653 = { frac(place * 0.00223214296f.xx) * 448.0f, downwind, 1.0f / feature, 3.5f / (feature * fogviewer_the_now.stretch), 0.400000006f, 0.0f.xx, 0.0f, false };
    fogviewer_the_pattern = _8653;
    float3 sun = fogviewer_the_fog.sun_direction;
    float3 _8498_1 = float3(normalize(sun.xz + 9.99999972e-10f.xx) * 0.99940002f, 0.0348999985f).xzy;
    float3 _8498_0 = sun;
    float3 _8498 = (sun.y < 0.0348999985f) ? _8498_1 : _8498_0;
    sun = _8498;
    float contrast = fogviewer_the_now.billows / mad(0.0299999993f, feature, mad(height, 0.0833333358f, fogviewer_the_now.billows));
    Fogviewer_BillowLight _8691 = { sun, contrast, 0.349999994f * fogviewer_the_now.billows, max(2.0f * feature, largest_bank) };
    fogviewer_the_billow_light = _8691;
    fogviewer_the_form_contrast = fogviewer_the_now.form_contrast;
    fogviewer_the_form_shade = fogviewer_the_now.form_shade;
}

float fogviewer_do_ground_under(float3 offset) {
    float3 param = fogviewer_the_now.ground_low;
    float3 first = fogviewer_do_offset_of(param);
    float3 param_1 = fogviewer_the_now.ground_high;
    float3 last = fogviewer_do_offset_of(param_1);
    return fogviewer_the_eye.y + lerp(first.y, last.y, fogviewer_ground((offset.xz - first.xz) / (last.xz - first.xz)));
}

Fogviewer_FogRay fogviewer_do_fog_ray_to(float3 eye, float3 place) {
    Fogviewer_FogRay ray;
    ray.span = length(place - eye);
    ray.direction = (place - eye) / max(ray.span, 9.99999968e-21f).xxx;
    ray.eye_height = eye.y;
    ray.end_height = place.y;
    return ray;
}

float fogviewer_do_fog_extinction(Fogviewer_FogLayer layer, float above_base) {
    return layer.density * exp(min((-layer.falloff) * above_base, 40.0f));
}

float fogviewer_do_fog_mean_decay(float x) {
    float small = min(x, 0.100000001f);
    float mean = mad(-small, mad(-small, mad(-small, 0.0408300012f, 0.166666672f), 0.5f), 1.0f);
    if (x > 0.100000001f) {
        mean = (1.0f - exp(-x)) / x;
    }
    return mean;
}

float fogviewer_do_fog_layer_depth(Fogviewer_FogLayer layer, Fogviewer_FogRay ray, float start) {
    float span = max(ray.span - start, 0.0f);
    float first = mad(ray.direction.y, start, ray.eye_height - layer.base_height);
    float last = ray.end_height - layer.base_height;
    float lower = min(first, last);
    float rise = abs(last - first);
    float below = 0.0f;
    float above = 1.0f;
    if (layer.constant_below_base && (lower < 0.0f)) {
        float upper = max(max(first, last), 0.0f);
        below = (-lower) / (upper - lower);
        above = upper / (upper - lower);
        lower = 0.0f;
        rise = upper;
    }
    Fogviewer_FogLayer param = layer;
    float param_1 = lower;
    float param_2 = layer.falloff * rise;
    return (span * fogviewer_do_fog_extinction(param, param_1)) * mad(above, fogviewer_do_fog_mean_decay(param_2), below);
}

float fogviewer_do_fog_depth_upward(Fogviewer_FogLayer layer, float first, float last) {
    float3 param = float3(0.0f, first, 0.0f);
    float3 param_1 = float3(0.0f, last, 0.0f);
    Fogviewer_FogLayer param_2 = layer;
    Fogviewer_FogRay param_3 = fogviewer_do_fog_ray_to(param, param_1);
    float param_4 = 0.0f;
    return sign(last - first) * fogviewer_do_fog_layer_depth(param_2, param_3, param_4);
}

float fogviewer_do_fog_depth_above(Fogviewer_FogLayer layer, float height, float ground) {
    float if_thin = (8.0f * max(layer.falloff - layer.density, 0.0f)) / max(layer.falloff * layer.falloff, 1.00000005e-18f);
    Fogviewer_FogLayer param = layer;
    float param_1 = height;
    float param_2 = mad(30000000.0f, min(layer.falloff, 0.00100000005f), max(layer.base_height, ground) + 1500.0f) + if_thin;
    return fogviewer_do_fog_depth_upward(param, param_1, param_2);
}

float3 fogviewer_do_fog_sun_left(Fogviewer_FogLight light, float3 depth) {
    return exp(depth * ((-1.0f) / light.sun_height));
}

Fogviewer_Diffuse fogviewer_do_fog_diffuse(Fogviewer_FogLight light, float3 sky) {
    float height = light.sun_height;
    float3 beam = light.sun * height;
    float3 column = light.at_ground * (1.0f - light.forwardness);
    float3 entering = mad(beam * 0.25f, mad(3.0f, height, 2.0f).xxx + (light.sun_at_ground * mad(-3.0f, height, 2.0f)), sky);
    Fogviewer_Diffuse diffuse;
    diffuse.flow = entering / (1.56862748f.xxx + column);
    diffuse.level = ((beam * mad(0.75f, height, 0.5f)) + sky) - (diffuse.flow * 0.666666687f);
    float3 falling = mad(beam * mad(-0.75f, height, 0.5f), light.sun_at_ground, mad(diffuse.flow, 0.666666687f.xxx - column, diffuse.level));
    diffuse.ground = falling * 0.150000006f;
    return diffuse;
}

Fogviewer_FogLight fogviewer_do_fog_light_over(FogviewerSettings settings, Fogviewer_FogSettings layers, float height, float under_eye, float follow) {
    float rise = clamp(layers.sun_direction.y, 0.0f, 1.0f);
    Fogviewer_FogLight light;
    light.sun = settings.sun_light * clamp(mad(15.0f, layers.sun_direction.y, 1.0f), 0.0f, 1.0f);
    light.sky = settings.sky_light;
    light.direction = layers.sun_direction;
    light.sun_height = sqrt(mad(rise, rise, 0.00122500001f * mad(-rise, rise, 1.0f)));
    light.anisotropy = settings.anisotropy * mad(0.5f, settings.sun_sharpness, 0.5f);
    light.scale = mad(-settings.anisotropy, settings.anisotropy, 1.0f);
    light.forwardness = settings.anisotropy / (1.0f + settings.anisotropy);
    float ground = settings.ground_height;
    float floor_of_fog = (1.0f - follow) * ground;
    float lowest = min(ground, height - 0.100000001f);
    Fogviewer_FogLayer param = layers.fog;
    float param_1 = mad(-follow, under_eye, height);
    float param_2 = floor_of_fog;
    Fogviewer_FogLayer param_3 = layers.haze;
    float param_4 = height;
    float param_5 = ground;
    float3 at_eye = fogviewer_do_fog_depth_above(param, param_1, param_2).xxx + (layers.haze_tint * fogviewer_do_fog_depth_above(param_3, param_4, param_5));
    Fogviewer_FogLayer param_6 = layers.fog;
    float param_7 = mad(-follow, ground, lowest);
    float param_8 = floor_of_fog;
    Fogviewer_FogLayer param_9 = layers.haze;
    float param_10 = lowest;
    float param_11 = ground;
    float3 at_ground = fogviewer_do_fog_depth_above(param_6, param_7, param_8).xxx + (layers.haze_tint * fogviewer_do_fog_depth_above(param_9, param_10, param_11));
    float3 shrunk = (light.scale * 10000.0f).xxx / max(abs(at_eye) * light.scale, 10000.0f.xxx);
    light.at_start = shrunk * at_eye;
    light.at_ground = clamp(shrunk * at_ground, 0.0f.xxx, 10000000.0f.xxx);
    Fogviewer_FogLight param_12 = light;
    float3 param_13 = max(light.at_start, 0.0f.xxx);
    light.sun_at_start = fogviewer_do_fog_sun_left(param_12, param_13);
    Fogviewer_FogLight param_14 = light;
    float3 param_15 = light.at_ground;
    light.sun_at_ground = fogviewer_do_fog_sun_left(param_14, param_15);
    Fogviewer_FogLight param_16 = light;
    float3 param_17 = light.sky;
    light.diffuse = fogviewer_do_fog_diffuse(param_16, param_17);
    Fogviewer_FogLight param_18 = light;
    float3 param_19 = 0.0f.xxx;
    light.of_sun = fogviewer_do_fog_diffuse(param_18, param_19);
    return light;
}

Fogviewer_SoftSky fogviewer_do_fog_sky_of(FogviewerSettings settings, Fogviewer_FogLight light, float height, float handedness) {
    float2 bearing = light.direction.xz / max(length(light.direction.xz), 9.99999972e-10f).xx;
    Fogviewer_SoftSky sky;
    sky.everywhere = settings.sky_light * settings.sky_everywhere;
    sky.low = settings.sky_light * settings.sky_low;
    sky.sunward = settings.sky_light * settings.sky_sunward;
    sky.sun_bearing = (bearing * cos(settings.sky_turn)) + ((float2(-bearing.y, bearing.x) * handedness) * sin(settings.sky_turn));
    sky.dip = max(height - settings.ground_height, 1.0f) * 1.99999995e-05f;
    return sky;
}

float fogviewer_do_fog_shadow_depth(FogviewerSettings settings, Fogviewer_FogLight light) {
    return (0.899999976f * settings.sun_sharpness) * exp((-0.5f) * max(light.at_start.y, 0.0f));
}

void fogviewer_do_begin(FogviewerSettings given_1, float3 from) {
    fogviewer_the_now = given_1;
    fogviewer_the_own_eye = from;
    float3 param = from;
    fogviewer_the_eye = fogviewer_do_in_our_axes(param) * fogviewer_the_now.metres_per_unit;
    FogviewerSettings param_1 = fogviewer_the_now;
    fogviewer_the_fog = fogviewer_do_fog_layers(param_1);
    float3 param_2 = fogviewer_the_now.sun_direction;
    fogviewer_the_fog.sun_direction = normalize(fogviewer_do_in_our_axes(param_2));
    fogviewer_the_LIT = fogviewer_the_now.lit > 0.5f;
    fogviewer_the_SURFACE_MODEL = fogviewer_the_fog.surface_model;
    bool _8719 = fogviewer_the_now.start_distance > 0.0f;
    bool _8726_1 = fogviewer_the_now.max_opacity < 1.0f;
    bool _8726_0 = _8719;
    bool _8726 = (!_8719) ? _8726_1 : _8726_0;
    fogviewer_the_START_OR_CAP = _8726;
    fogviewer_the_HAZE = fogviewer_the_now.haze_density > 0.0f;
    fogviewer_the_PATTERN = (fogviewer_the_now.billows + fogviewer_the_now.wisps) > 0.0f;
    fogviewer_the_MIST = fogviewer_the_now.follow_ground > 0.0f;
    fogviewer_the_VOLUMES = fogviewer_the_now.bank_count > 0.5f;
    fogviewer_the_FORM = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN) || (FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) || (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES);
    fogviewer_the_LAMPS = fogviewer_the_now.lamp_count > 0.5f;
    fogviewer_the_SHAFTS = (fogviewer_the_now.shafts * fogviewer_the_now.sun_shadows) > 0.5f;
    bool _8762_1 = fogviewer_the_now.sun_shadows > 0.5f;
    bool _8762_0 = (FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN);
    bool _8762 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _8762_1 : _8762_0;
    fogviewer_the_LAND_SHADOWS = _8762;
    fogviewer_the_RAMP = fogviewer_the_now.ramp > 0.0f;
    fogviewer_the_HAZE_COLOR = fogviewer_the_now.haze_colored > 0.0f;
    fogviewer_the_FROM_SKY = fogviewer_the_now.from_sky > 0.0f;
    FogviewerSettings param_3 = fogviewer_the_now;
    fogviewer_the_fog_ramp = fogviewer_do_fog_ramp_of(param_3);
    fogviewer_the_haze_color = lerp(fogviewer_the_now.color, fogviewer_the_now.haze_color, fogviewer_the_now.haze_colored.xxx);
    fogviewer_the_from_sky = fogviewer_the_now.from_sky;
    FogviewerSettings param_4 = fogviewer_the_now;
    float3 param_5 = fogviewer_the_fog.sun_direction;
    fogviewer_the_sky_gradient = fogviewer_do_fog_gradient_of(param_4, param_5);
    fogviewer_the_end_distance = fogviewer_the_now.end_distance;
    fogviewer_the_volume_count = fogviewer_the_now.bank_count;
    fogviewer_the_engine_quality = max(fogviewer_the_now.quality, 0.25f);
    fogviewer_the_shaft_steps = int(12.0f * fogviewer_the_engine_quality);
    float largest = 0.0f;
    float nearest = 1000000000.0f;
    FogviewerBank bank;
    float3 param_6;
    int index = 0;
    while (index < int(fogviewer_the_now.bank_count)) {
        bank = fogviewer_bank(index);
        largest = max(largest, max(max(bank.size.x, bank.size.y), bank.size.z));
        param_6 = bank.position;
        nearest = min(nearest, mad(-0.5f, length(bank.size.xz), length(fogviewer_do_offset_of(param_6).xz)));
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
            float3 param_10 = 0.0f.xxx;
            _8697 = min(fogviewer_do_ground_under(param_10), fogviewer_the_eye.y);
        } else {
            _8697 = 0.0f;
        }
        float under_eye = _8697;
        fogviewer_the_eye_above_level = mad(-fogviewer_the_now.follow_ground, under_eye, fogviewer_the_eye.y - fogviewer_the_now.base_height);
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
    fogviewer_the_log_anisotropy = log(max(fogviewer_the_now.anisotropy, 9.99999997e-07f));
    fogviewer_the_glow_steps = float2(2.0f, 4.0f) * sqrt(fogviewer_the_engine_quality);
    fogviewer_the_even_jitter = 0.5f;
    fogviewer_the_glow_blur = 0.00100000005f;
}

Fogviewer_FogRay fogviewer_do_fog_ray_to_sky(float3 eye, float3 direction) {
    Fogviewer_FogRay ray;
    ray.span = 9.99999984e+17f;
    ray.direction = direction;
    ray.eye_height = eye.y;
    float climb = direction.y;
    if (climb <= 0.0f) {
        climb -= 9.99999972e-10f;
    }
    ray.end_height = mad(climb, 9.99999984e+17f, eye.y);
    return ray;
}

Fogviewer_Ray fogviewer_do_ray_from_eye(float3 direction, float range) {
    float3 param = fogviewer_the_eye;
    float3 param_1 = direction;
    Fogviewer_FogRay path = fogviewer_do_fog_ray_to_sky(param, param_1);
    if (range != 0.0f) {
        path.span = abs(range);
        path.end_height = mad(direction.y, abs(range), fogviewer_the_eye.y);
    }
    Fogviewer_Ray _3787 = { 0.0f.xxx, path, false, range > 0.0f };
    return _3787;
}

float fogviewer_do_default_sunlit() {
    return (FOGVIEWER_HAS_LIT && fogviewer_the_LIT) ? fogviewer_the_mean_sunlit : 1.0f;
}

float fogviewer_do_fog_surface_depth(Fogviewer_FogLayer layer, Fogviewer_FogRay ray) {
    float hidden = exp((-layer.falloff) * max(ray.end_height - layer.base_height, 0.0f));
    bool _2185 = ray.span >= 9.99999984e+17f;
    bool _2191_1 = ray.direction.y > 0.0f;
    bool _2191_0 = _2185;
    bool _2191 = (_2185) ? _2191_1 : _2191_0;
    if (_2191) {
        hidden = 0.0f;
    }
    return -log(max(1.0f - hidden, 1e-30f));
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
    float above = mad(ray.direction.y, start, ray.eye_height - layer.base_height);
    float _4230_1 = max(ray.direction.y, 9.99999972e-10f);
    float _4230_0 = min(ray.direction.y, -9.99999972e-10f);
    float _4230 = (ray.direction.y > 0.0f) ? _4230_1 : _4230_0;
    float climb = _4230;
    Fogviewer_Passage _4262 = { max(layer.density, 9.99999968e-21f), 0.0f, 0.0f, 0.0f, (-layer.falloff) * climb, 1.00000002e+30f };
    Fogviewer_Passage passage = _4262;
    if (layer.constant_below_base && (above < 0.0f)) {
        float _4231_1 = ((-above) / climb) * passage.density;
        float _4231_0 = 1.00000002e+30f;
        float _4231 = (climb > 0.0f) ? _4231_1 : _4231_0;
        passage.first_depth = _4231;
        above = 0.0f;
    }
    float exponent = clamp((-layer.falloff) * above, -30.0f, 40.0f);
    passage.empty = max(mad(layer.falloff, above, -30.0f), 0.0f) / max(passage.growth, 9.99999968e-21f);
    passage.extinction = passage.density * exp(exponent);
    if (layer.constant_below_base && (climb < 0.0f)) {
        float param = -exponent;
        passage.varying_depth = (passage.density * fogviewer_do_fog_mean_decay(param)) * (((-above) / climb) - passage.empty);
    }
    return passage;
}

float fogviewer_do_distance_to_depth(Fogviewer_Passage passage, Fogviewer_FogLayer layer, inout float depth) {
    float constant_part = 0.0f;
    if (layer.constant_below_base) {
        float varying_part = clamp(depth - passage.first_depth, 0.0f, passage.varying_depth);
        constant_part = (depth - varying_part) / passage.density;
        depth = varying_part;
    }
    float even = depth / passage.extinction;
    float bend = even * passage.growth;
    float _4330_1 = even;
    float _4330_0 = log(max(1.0f + bend, 1e-30f)) / passage.growth;
    float _4330 = (abs(bend) < 0.00100000005f) ? _4330_1 : _4330_0;
    float varied = _4330;
    return (constant_part + passage.empty) + ((bend > (-1.0f)) ? varied : 9.99999984e+17f);
}

float3 fogviewer_do_in_their_world(float3 offset) {
    return fogviewer_the_own_eye + ((((fogviewer_the_now.east * offset.x) + (fogviewer_the_now.up * offset.y)) + (fogviewer_the_now.south * offset.z)) / fogviewer_the_now.metres_per_unit.xxx);
}

float fogviewer_do_fog_faded(float range, float end_distance) {
    return smoothstep(0.600000024f * end_distance, end_distance, range);
}

float fogviewer_do_faded_at(float range) {
    float param = abs(range);
    float param_1 = fogviewer_the_end_distance;
    float _3657 = fogviewer_do_fog_faded(param, param_1);
    return _3657;
}

float fogviewer_do_sunlight_in_air(float3 offset, float softer) {
    float3 param = offset;
    float param_1 = length(offset);
    return lerp(fogviewer_sunlight(fogviewer_do_in_their_world(param)), 1.0f, fogviewer_do_faded_at(param_1));
}

float fogviewer_do_skylight_at(float3 offset) {
    float _4173 = 1.0f;
    return _4173;
}

Fogviewer_Exposed fogviewer_do_exposed_share(Fogviewer_FogSettings settings, Fogviewer_Ray whole, float jitter, float fog_range, float fog_transmittance) {
    bool _4418 = !fogviewer_the_SHAFTS;
    bool _4421_1 = true;
    bool _4421_0 = _4418;
    bool _4421 = (_4418) ? _4421_1 : _4421_0;
    if (_4421) {
        Fogviewer_Exposed _4425 = { fogviewer_do_default_sunlit(), 1.0f };
        return _4425;
    }
    Fogviewer_FogRay ray = whole.path;
    float start = settings.start_distance;
    Fogviewer_FogSettings param = settings;
    Fogviewer_FogRay param_1 = ray;
    bool param_2 = true;
    float by_fog = 1.0f - exp(-fogviewer_do_own_depth(param, param_1, param_2));
    Fogviewer_FogSettings param_3 = settings;
    Fogviewer_FogRay param_4 = ray;
    bool param_5 = false;
    float by_haze = 1.0f - exp(-fogviewer_do_own_depth(param_3, param_4, param_5));
    float _4407_1 = sqrt(by_fog) / max(sqrt(by_fog) + sqrt(by_haze), 9.99999968e-21f);
    float _4407_0 = 1.0f;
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
    float3 sums = 9.99999968e-21f.xxx;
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
            _4408 = by_fog / max(for_fog, 9.99999968e-21f);
        } else {
            _4408 = by_haze / max(1.0f - for_fog, 9.99999968e-21f);
        }
        float weight = _4408;
        if (of_fog) {
            _4409 = along;
        } else {
            _4409 = 1.0f - along;
        }
        float depth = -log(max(mad(-weight, _4409, 1.0f), 9.99999972e-10f));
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
        range = min((of_fog && settings.surface_model) ? 9.99999984e+17f : range, min(ray.span, 10000000.0f));
        bool _4555_1 = !settings.surface_model;
        bool _4555_0 = of_fog;
        bool _4555 = (!of_fog) ? _4555_1 : _4555_0;
        bool _4556_1 = _4555;
        bool _4556_0 = fogviewer_the_HAZE;
        bool _4556 = (fogviewer_the_HAZE) ? _4556_1 : _4556_0;
        if (_4556) {
            Fogviewer_FogRay _4570 = { ray.direction, range, ray.eye_height, mad(ray.direction.y, range, ray.eye_height) };
            Fogviewer_FogRay part = _4570;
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
        weight *= ((range > fog_range) ? fog_transmittance : 1.0f);
        float3 offset = whole.origin + (ray.direction * range);
        if (fogviewer_the_SHAFTS) {
            float3 param_18 = offset;
            float param_19 = 0.0f;
            _4413 = fogviewer_do_sunlight_in_air(param_18, param_19);
        } else {
            _4413 = 0.0f;
        }
        if ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) {
            float3 param_20 = offset;
            _4414 = fogviewer_do_skylight_at(param_20);
        } else {
            _4414 = 1.0f;
        }
        sums += (float3(_4413, _4414, 1.0f) * (fogviewer_the_HAZE ? weight : 1.0f));
    }
    float _4415;
    if (fogviewer_the_SHAFTS) {
        _4415 = sums.x / sums.z;
    } else {
        _4415 = fogviewer_do_default_sunlit();
    }
    float _4416 = 1.0f;
    Fogviewer_Exposed _4636 = { _4415, _4416 };
    return _4636;
}

Fogviewer_Shading fogviewer_do_shadowed(Fogviewer_Shading shading, Fogviewer_Exposed exposed) {
    float _3710_1 = mad(-fogviewer_the_shaft_darkness, 1.0f - exposed.sun, 1.0f);
    float _3710_0 = 1.0f;
    float _3710 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT) || fogviewer_the_SHAFTS) ? _3710_1 : _3710_0;
    float left = _3710;
    float _3711_1 = exposed.sun;
    float _3711_0 = exposed.sun * exposed.sky;
    float _3711 = (fogviewer_the_SHAFTS) ? _3711_1 : _3711_0;
    float beam = _3711;
    float _3712_1 = exposed.sky;
    float _3712_0 = left;
    float _3712 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _3712_1 : _3712_0;
    Fogviewer_Shading _3760 = { shading.beam * beam, (shading.diffuse * left) * exposed.sky, shading.ambient * _3712 };
    return _3760;
}

Fogviewer_Marched fogviewer_do_smooth_air(Fogviewer_Exposed exposed) {
    Fogviewer_Shading param = fogviewer_constant_1831;
    Fogviewer_Exposed param_1 = exposed;
    Fogviewer_Marched _3764 = { fogviewer_do_shadowed(param, param_1), 0.0f, 0.0f.xx, fogviewer_constant_1833 };
    return _3764;
}

Fogviewer_Marched fogviewer_do_march_clear_of_form(Fogviewer_FogSettings settings, Fogviewer_Ray ray, float jitter) {
    Fogviewer_FogSettings param = settings;
    Fogviewer_Ray param_1 = ray;
    float param_2 = jitter;
    float param_3 = 9.99999984e+17f;
    float param_4 = 1.0f;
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
    Fogviewer_StepRules _6531 = { 0.0109999999f / finer, 10.0f * finer, 18.0f * finer, 3.0f, 8.0f * finer, 0.800000012f, 0.0299999993f, 1.0f, 0.200000003f, false };
    return _6531;
}

float4 fogviewer_do_volume_ball(int row) {
    FogviewerBank bank = fogviewer_bank(row);
    float3 param = bank.position;
    float3 centre = fogviewer_do_offset_of(param);
    return float4(centre, mad(0.25999999f, dot(bank.size, bank.size), 9.99999997e-07f * dot(centre, centre)));
}

Fogviewer_VolumeSet fogviewer_do_volumes_near(float3 origin, float3 direction, float span) {
    uint found_1 = 0u;
    uint _5250;
    for (int row = 0; row < int(fogviewer_the_volume_count); row++) {
        int param = row;
        float4 ball = fogviewer_do_volume_ball(param);
        float3 apart = ball.xyz - origin;
        apart -= (direction * clamp(dot(apart, direction), 0.0f, span));
        if (dot(apart, apart) < ball.w) {
            _5250 = 1u << uint(row);
        } else {
            _5250 = 0u;
        }
        found_1 |= _5250;
    }
    Fogviewer_VolumeSet _5291 = { found_1, 0u, 0.0f };
    return _5291;
}

bool fogviewer_do_minds_rooms(Fogviewer_StepRules rules) {
    return false;
}

float2 fogviewer_do_rooms_along(float3 origin, float3 direction) {
    float3 _4181 = abs(direction);
    bool3 _4182 = bool3(_4181.x < 9.99999968e-21f.xxx.x, _4181.y < 9.99999968e-21f.xxx.y, _4181.z < 9.99999968e-21f.xxx.z);
    float3 per_metre = 1.0f.xxx / float3(_4182.x ? 9.99999968e-21f.xxx.x : direction.x, _4182.y ? 9.99999968e-21f.xxx.y : direction.y, _4182.z ? 9.99999968e-21f.xxx.z : direction.z);
    float3 low = (fogviewer_the_rooms.low - origin) * per_metre;
    float3 high = (fogviewer_the_rooms.high - origin) * per_metre;
    float3 first = min(low, high);
    float3 last = max(low, high);
    return float2(max(max(first.x, first.y), max(first.z, 0.0f)), min(min(last.x, last.y), last.z));
}

float fogviewer_do_beyond(float range) {
    return range * 1.00000036f;
}

float fogviewer_do_limited_by_rooms(Fogviewer_RayMarch march, float next) {
    float2 span = march.among_rooms;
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
    float _5545_1 = march.jitter + 0.00100000005f;
    float _5545_0 = 1.0f;
    float _5545 = (march.range == span.x) ? _5545_1 : _5545_0;
    float ahead = (march.rules.room_growth * mad(5.0f, fogviewer_the_rooms.cell, march.range - span.x)) * _5545;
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
    return exp(min((-layer.falloff) * above, layer.constant_below_base ? 0.0f : 40.0f));
}

Fogviewer_RayMarch fogviewer_do_begin_march(Fogviewer_FogLayer layer, Fogviewer_Ray ray, float start, Fogviewer_StepRules rules, float step_bias, float jitter) {
    Fogviewer_RayMarch march;
    march.layer = layer;
    march.rules = rules;
    march.origin = ray.origin;
    march.direction = ray.path.direction;
    bool _5641 = ray.path.span < 9.99999984e+17f;
    bool _5648_1 = march.direction.y > 0.0f;
    bool _5648_0 = _5641;
    bool _5648 = (!_5641) ? _5648_1 : _5648_0;
    march.direction.y -= (_5648 ? 0.0f : 9.99999972e-10f);
    march.span = ray.path.span;
    march.range = min(start, march.span);
    march.step_bias = step_bias;
    march.jitter = jitter;
    march.fog_top = log(max((layer.density * fogviewer_the_form.feature) / rules.empty_depth, 12.0f)) / max(layer.falloff, 9.99999972e-10f);
    bool _5687_1 = march.span > 0.0f;
    bool _5687_0 = (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES);
    bool _5687 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _5687_1 : _5687_0;
    Fogviewer_VolumeSet _5620;
    if (_5687) {
        float3 param = march.origin;
        float3 param_1 = march.direction;
        float param_2 = march.span;
        _5620 = fogviewer_do_volumes_near(param, param_1, param_2);
    } else {
        _5620 = fogviewer_constant_1885;
    }
    march.volumes = _5620;
    float above = ray.path.eye_height - layer.base_height;
    float _5621_1 = max(march.direction.y, 9.99999972e-10f);
    float _5621_0 = min(march.direction.y, -9.99999972e-10f);
    float _5621 = (march.direction.y > 0.0f) ? _5621_1 : _5621_0;
    float climb = _5621;
    float to_top = ((fogviewer_the_form.lift.y + march.fog_top) - above) / climb;
    march.last = min(min(march.span, fogviewer_the_form.reach), (climb > 0.0f) ? to_top : 9.99999984e+17f);
    march.first = max(march.range, (climb > 0.0f) ? 0.0f : to_top);
    float _5622_1 = march.first;
    float _5622_0 = march.span;
    float _5622 = (march.first < march.last) ? _5622_1 : _5622_0;
    march.first = _5622;
    bool _5761 = climb < 0.0f;
    bool _5769_1 = above < fogviewer_the_form.lift.x;
    bool _5769_0 = _5761;
    bool _5769 = (!_5761) ? _5769_1 : _5769_0;
    float _5623_1 = max((fogviewer_the_form.lift.x - above) * min(1.0f / climb, 0.0f), 0.0f);
    float _5623_0 = 9.99999984e+17f;
    float _5623 = (_5769) ? _5623_1 : _5623_0;
    float to_bottom = _5623;
    bool _5797_1 = fogviewer_the_form.wisps > 0.0f;
    bool _5797_0 = (FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN);
    bool _5797 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _5797_1 : _5797_0;
    float _5624_1 = fogviewer_the_form.feature;
    float _5624_0 = 0.0f;
    float _5624 = (_5797) ? _5624_1 : _5624_0;
    float seen = min(march.last, (to_bottom + (6.0f / max(layer.density, 9.99999996e-13f))) + _5624);
    float growing = log(max((seen + step_bias) / (march.first + step_bias), 1.0f));
    march.growth = max(clamp(rules.growth, growing / rules.max_steps, growing / rules.min_steps), 0.0199999996f * rules.growth);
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
        march.hidden = (fogviewer_do_fog_layer_depth(param_3, param_4, param_5) * mad(-0.899999976f, fogviewer_the_form.wisps, 1.0f)) > 10.0f;
        march.growth *= (march.hidden ? 8.0f : 1.0f);
    }
    march.ground_correction = 0.0f;
    if ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST) && ray.ends_on_land) {
        float3 param_6 = march.origin + (march.direction * march.span);
        float missed = ray.path.end_height - fogviewer_do_ground_under(param_6);
        float most = mad(0.0199999996f, march.span, 0.200000003f * fogviewer_the_ground.cell);
        float _5625_1 = missed / max(march.span, 0.00100000005f);
        float _5625_0 = 0.0f;
        float _5625 = (abs(missed) < most) ? _5625_1 : _5625_0;
        march.ground_correction = _5625;
    }
    Fogviewer_StepRules param_7 = rules;
    float2 _5626;
    if (fogviewer_do_minds_rooms(param_7)) {
        float3 param_8 = march.origin;
        float3 param_9 = march.direction;
        _5626 = fogviewer_do_rooms_along(param_8, param_9);
    } else {
        _5626 = 0.0f.xx;
    }
    march.among_rooms = _5626;
    float _5627_1 = march.range;
    float _5627_0 = march.first;
    float _5627 = (march.volumes._all != 0u) ? _5627_1 : _5627_0;
    Fogviewer_RayMarch param_10 = march;
    float param_11 = _5627;
    march.next = fogviewer_do_limited_by_rooms(param_10, param_11);
    float _5628_1 = fogviewer_the_form.lift.y;
    float _5628_0 = 0.0f;
    float _5628 = ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) ? _5628_1 : _5628_0;
    Fogviewer_Field _5946 = { mad(climb, march.range, above) - _5628, 1.0f, 0.0f };
    march.field = _5946;
    Fogviewer_FogLayer param_12 = layer;
    float param_13 = march.field.above;
    march.thinning = fogviewer_do_thinning_at(param_12, param_13);
    march.added = 0.0f;
    march.depth = 0.0f;
    march.turns_left = 28000.0f;
    march.done = false;
    return march;
}

float2 fogviewer_do_bend(float2 place, float2 periods) {
    float2 phase = frac(place.yx * (periods * 0.00223214296f.xx)) - 0.5f.xx;
    return phase * (8.0f.xx - (abs(phase) * 16.0f));
}

float2 fogviewer_do_sheet_texel(float2 place) {
    return fogviewer_sheet(place);
}

float4 fogviewer_do_solid_texel(float2 place) {
    return float4(fogviewer_solid(place), fogviewer_solid(place + float2(0.0f, 0.03125f)));
}

float2 fogviewer_do_solid_at(float3 tiles) {
    float slice = 32.0f * frac(tiles.y);
    float2 param = float2(tiles.x, (tiles.z + floor(slice)) * 0.03125f);
    float4 pair = fogviewer_do_solid_texel(param);
    return mad(lerp(pair.xy, pair.zw, frac(slice).xx), float2(1.0f, 16.0f), float2(-0.5f, -0.0f));
}

float2 fogviewer_do_pattern_in(Fogviewer_Pattern pattern, float2 place, float height, float2 features_away, bool detailed) {
    float2 param = place;
    float2 param_1 = float2(3.0f, 5.0f);
    float2 param_2 = mad(place, 0.03125f.xx, fogviewer_do_bend(param, param_1) * 0.150000006f);
    float2 found_1 = mad(fogviewer_do_sheet_texel(param_2), float2(1.0f, 8.0f), float2(-0.5f, -0.0f));
    if (detailed) {
        float upward = height * pattern.upward;
        float2 param_3 = place;
        float2 param_4 = float2(19.0f, 29.0f);
        float3 tiles = float3(((place * 0.5f) + (fogviewer_do_bend(param_3, param_4) * 0.219999999f)) - float2(0.109999999f * upward, 0.0f), upward).xzy;
        float3 param_5 = tiles;
        float2 detail = lerp(float2(0.0f, 1.0f), fogviewer_do_solid_at(param_5), clamp(mad(-features_away.y, 0.0250000004f, 1.5f), 0.0f, 1.0f).xx);
        found_1 = float2(found_1.x + detail.x, found_1.y * detail.y);
        if (pattern.close) {
            float3 param_6 = tiles * 5.0f;
            float2 finer = lerp(float2(0.0f, 1.0f), fogviewer_do_solid_at(param_6), clamp(mad(-features_away.x, pattern.closeness, 1.60000002f), 0.0f, 0.800000012f).xx);
            found_1 = float2(mad(0.360000014f, finer.x, found_1.x), found_1.y * finer.y);
        }
    }
    return lerp(float2(0.0f, 1.0f), found_1, clamp(mad(-features_away.x, 0.00499999989f, 1.5f), 0.0f, 1.0f).xx);
}

float2 fogviewer_do_pattern_at(Fogviewer_Pattern pattern, float3 offset, float height, bool detailed) {
    float2 downwind = pattern.downwind;
    float2 place = pattern.eye + float2(dot(offset.xz, downwind), mad(offset.z, downwind.x, -(offset.x * downwind.y)));
    float2 features_away = float2(length(offset), length(offset * float3(1.0f, 0.150000006f, 1.0f))) * pattern.per_metre;
    Fogviewer_Pattern param = pattern;
    float2 param_1 = place;
    float param_2 = height;
    float2 param_3 = features_away;
    bool param_4 = detailed;
    float2 found_1 = fogviewer_do_pattern_in(param, param_1, param_2, param_3, param_4);
    if (pattern.loop_share > 0.0f) {
        float share = pattern.loop_share;
        Fogviewer_Pattern param_5 = pattern;
        float2 param_6 = place + pattern.loop_shift;
        float param_7 = height;
        float2 param_8 = features_away;
        bool param_9 = detailed;
        found_1 = lerp(found_1, fogviewer_do_pattern_in(param_5, param_6, param_7, param_8, param_9), share.xx);
        found_1.x *= rsqrt(mad(share * (-2.0f), 1.0f - share, 1.0f));
    }
    return found_1;
}

Fogviewer_Field fogviewer_do_shaped_field(Fogviewer_FogLayer layer, Fogviewer_Shape shape, float3 offset, float2 heights, int pattern_lod) {
    Fogviewer_Field _4857 = { mad(-shape.follow, min(heights.y, heights.x), heights.x - layer.base_height), 1.0f, 0.0f };
    Fogviewer_Field field = _4857;
    if (pattern_lod != 0) {
        Fogviewer_Pattern param = shape.pattern;
        float3 param_1 = offset;
        float param_2 = field.above;
        bool param_3 = pattern_lod == 2;
        float2 found_1 = fogviewer_do_pattern_at(param, param_1, param_2, param_3);
        field.swell = found_1.x;
        field.above = mad(-shape.billows, field.swell, field.above);
        field.unevenness = lerp(1.0f, found_1.y, shape.wisps);
    }
    return field;
}

Fogviewer_Field fogviewer_do_field_at(Fogviewer_FogLayer layer, float3 offset, int pattern_lod) {
    float _5124_1 = fogviewer_the_form.follow;
    float _5124_0 = 0.0f;
    float _5124 = ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) ? _5124_1 : _5124_0;
    Fogviewer_Shape _5139 = { fogviewer_the_form.billows, fogviewer_the_form.wisps, _5124, fogviewer_the_pattern };
    Fogviewer_Shape shape = _5139;
    shape.pattern.close = fogviewer_the_CLOSE;
    float _5125 = 0.0f;
    shape.pattern.loop_share = _5125;
    float _5126;
    if ((FOGVIEWER_HAS_MIST && fogviewer_the_MIST)) {
        float3 param = offset;
        _5126 = fogviewer_do_ground_under(param);
    } else {
        _5126 = 0.0f;
    }
    float2 heights = float2(fogviewer_the_eye.y + offset.y, _5126);
    Fogviewer_FogLayer param_1 = layer;
    Fogviewer_Shape param_2 = shape;
    float3 param_3 = offset;
    float2 param_4 = heights;
    int param_5 = (FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN) ? pattern_lod : 0;
    return fogviewer_do_shaped_field(param_1, param_2, param_3, param_4, param_5);
}

int fogviewer_do_pop_first(inout uint volumes) {
    uint bit = volumes & (0u - volumes);
    volumes ^= bit;
    return max(((asint(float(bit)) >> 23) - 127), 0);
}

Fogviewer_Volume fogviewer_do_volume_number(int row) {
    FogviewerBank bank = fogviewer_bank(row);
    float3 size = max(bank.size, 0.00999999978f.xxx);
    float carving = (0.899999976f * fogviewer_the_now.billows) / (mad(0.150000006f * bank.softness, min(min(size.x, size.y), size.z), fogviewer_the_now.billows) + 9.99999972e-10f);
    float2 east = float2(cos(radians(bank.heading)), sin(radians(bank.heading)));
    float3 param = bank.position;
    Fogviewer_Volume _5234 = { fogviewer_do_offset_of(param), 2.0f.xxx / size, east, bank.density, bank.softness, carving, bank.box > 0.5f };
    return _5234;
}

float3 fogviewer_do_in_volume(Fogviewer_Volume volume, float3 way) {
    return float3(dot(way.xz, volume.east), way.y, mad(way.z, volume.east.x, -(way.x * volume.east.y))) * volume.per_metre;
}

float2 fogviewer_do_chord(float3 nearest, float3 way, float radius, bool box) {
    float3 _4987 = abs(way);
    bool3 _4988 = bool3(_4987.x < 9.99999968e-21f.xxx.x, _4987.y < 9.99999968e-21f.xxx.y, _4987.z < 9.99999968e-21f.xxx.z);
    float3 per_way = 1.0f.xxx / float3(_4988.x ? 9.99999968e-21f.xxx.x : way.x, _4988.y ? 9.99999968e-21f.xxx.y : way.y, _4988.z ? 9.99999968e-21f.xxx.z : way.z);
    float3 low = mad(-nearest, per_way, -(abs(per_way) * radius));
    float3 high = mad(-nearest, per_way, abs(per_way) * radius);
    float room = mad(radius, radius, -dot(nearest, nearest)) / dot(way, way);
    float _4983_1 = sqrt(room);
    float _4983_0 = -1.0f;
    float _4983 = (room > 0.0f) ? _4983_1 : _4983_0;
    float half_chord = _4983;
    float2 _4984_1 = float2(max(max(low.x, low.y), low.z), min(min(high.x, high.y), high.z));
    float2 _4984_0 = float2(-half_chord, half_chord);
    float2 _4984 = (box) ? _4984_1 : _4984_0;
    return _4984;
}

float fogviewer_do_filling(Fogviewer_Volume volume, float3 _point, float swell) {
    if (volume.softness == 0.0f) {
        return 1.0f;
    }
    float3 sides = clamp((1.0f.xxx - abs(_point)) / volume.softness.xxx, 0.0f.xxx, 1.0f.xxx);
    float _5054_1 = (sides.x * sides.y) * sides.z;
    float _5054_0 = (1.0f - length(_point)) / volume.softness;
    float _5054 = (volume.box) ? _5054_1 : _5054_0;
    float inside = _5054;
    return smoothstep(volume.carving * clamp(mad(-1.29999995f, swell, 0.5f), 0.0f, 1.0f), 1.0f, inside);
}

Fogviewer_Crossing fogviewer_do_crossing_at(inout Fogviewer_VolumeSet volumes, float3 origin, float3 direction, float range, float swell) {
    Fogviewer_Crossing found_1 = fogviewer_constant_1882;
    uint _5293_1 = volumes.entered;
    uint _5293_0 = volumes._all;
    uint _5293 = (range < volumes.entry) ? _5293_1 : _5293_0;
    uint left = _5293;
    float _5294_1 = volumes.entry;
    float _5294_0 = 1.00000002e+30f;
    float _5294 = (range < volumes.entry) ? _5294_1 : _5294_0;
    volumes.entry = _5294;
    float2 _5295;
    float2 _5296;
    float2 _5297;
    while (left != 0u) {
        uint param = left;
        int _5328 = fogviewer_do_pop_first(param);
        left = param;
        int row = _5328;
        int param_1 = row;
        Fogviewer_Volume volume = fogviewer_do_volume_number(param_1);
        found_1.looked_at += 1.0f;
        Fogviewer_Volume param_2 = volume;
        float3 param_3 = direction;
        float3 way = fogviewer_do_in_volume(param_2, param_3);
        Fogviewer_Volume param_4 = volume;
        float3 param_5 = volume.centre - origin;
        float middle = dot(fogviewer_do_in_volume(param_4, param_5), way) / dot(way, way);
        Fogviewer_Volume param_6 = volume;
        float3 param_7 = (origin + (direction * middle)) - volume.centre;
        float3 nearest = fogviewer_do_in_volume(param_6, param_7);
        float3 param_8 = nearest;
        float3 param_9 = way;
        float param_10 = 1.0f;
        bool param_11 = volume.box;
        float2 whole = middle.xx + fogviewer_do_chord(param_8, param_9, param_10, param_11);
        float3 param_12 = nearest;
        float3 param_13 = way;
        float param_14 = 1.0f - volume.softness;
        bool param_15 = volume.box;
        float2 core = middle.xx + fogviewer_do_chord(param_12, param_13, param_14, param_15);
        if (core.x < core.y) {
            _5295 = core;
        } else {
            _5295 = (0.5f * (whole.x + whole.y)).xx;
        }
        core = _5295;
        Fogviewer_Volume param_16 = volume;
        float3 param_17 = nearest + (way * (range - middle));
        float param_18 = swell;
        float density = volume.density * fogviewer_do_filling(param_16, param_17, param_18);
        bool _5413 = whole.x < range;
        bool _5420_1 = range <= whole.y;
        bool _5420_0 = _5413;
        bool _5420 = (_5413) ? _5420_1 : _5420_0;
        found_1.behind += (_5420 ? density : 0.0f);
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
                    _5296 = float2(whole.x, core.x);
                } else {
                    if (range < core.y) {
                        _5297 = core;
                    } else {
                        _5297 = float2(core.y, whole.y);
                    }
                    _5296 = _5297;
                }
                float2 segment = _5296;
                volumes.entered |= (1u << uint(row));
                found_1.ahead += density;
                found_1.face = min(found_1.face, segment.y);
                found_1.segment = min(found_1.segment, segment.y - max(segment.x, 0.0f));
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

Fogviewer_Room fogviewer_do_room_at(float3 offset, float3 cells_away) {
    Fogviewer_Room _4167 = fogviewer_constant_1845;
    Fogviewer_Room found_1 = _4167;
    return found_1;
}

float fogviewer_do_mean_thinning(Fogviewer_FogLayer layer, float2 above, float2 thinning) {
    float2 rise = above * layer.falloff;
    float2 _4901_1 = min(rise, 0.0f.xx);
    float2 _4901_0 = 0.0f.xx;
    float2 _4901 = (layer.constant_below_base) ? _4901_1 : _4901_0;
    float2 sunk = _4901;
    float mean = ((thinning.x - thinning.y) + (sunk.y - sunk.x)) / (rise.y - rise.x);
    bool _4938 = abs(rise.y - rise.x) > 0.0199999996f;
    bool _4947_1 = min(thinning.x, thinning.y) < 9.99999984e+16f;
    bool _4947_0 = _4938;
    bool _4947 = (_4938) ? _4947_1 : _4947_0;
    float _4902_1 = mean;
    float _4902_0 = 0.5f * (thinning.x + thinning.y);
    float _4902 = (_4947) ? _4902_1 : _4902_0;
    return _4902;
}

float fogviewer_do_outdoor_share(Fogviewer_Room room) {
    float _4176 = 1.0f;
    return _4176;
}

float fogviewer_do_way_to_share(Fogviewer_FogLayer layer, float2 above, float2 thinning, float share) {
    float2 rise = above * layer.falloff;
    float2 _5959_1 = thinning - min(rise, 0.0f.xx);
    float2 _5959_0 = thinning;
    float2 _5959 = (layer.constant_below_base) ? _5959_1 : _5959_0;
    float2 column = _5959;
    float wanted = lerp(column.x, column.y, share);
    float _5960_1 = 1.0f - wanted;
    float _5960_0 = -log(max(wanted, 1e-30f));
    float _5960 = (layer.constant_below_base && (wanted > 1.0f)) ? _5960_1 : _5960_0;
    float there = _5960;
    float _5961_1 = clamp((there - rise.x) / (rise.y - rise.x), 0.0f, 1.0f);
    float _5961_0 = share;
    float _5961 = (abs(rise.y - rise.x) > 0.0199999996f) ? _5961_1 : _5961_0;
    return _5961;
}

float fogviewer_do_step_fitted_to_fog(Fogviewer_RayMarch march, float paced) {
    Fogviewer_FogLayer param = march.layer;
    float param_1 = mad(-0.100000001f, fogviewer_the_form.billows, march.field.above);
    float nearby = mad(march.layer.density, fogviewer_do_thinning_at(param, param_1), 9.99999968e-21f);
    float mean_free_path = 1.0f / (nearby + abs(march.added));
    float harmless = max(min(0.0120000001f * fogviewer_the_form.feature, 0.00200000009f * mean_free_path), min(0.100000001f * fogviewer_the_form.feature, 0.000500000024f * mean_free_path));
    float _6022_1 = paced;
    float _6022_0 = max(0.200000003f * paced, 0.00600000005f * fogviewer_the_form.feature);
    float _6022 = (march.hidden) ? _6022_1 : _6022_0;
    float shortest = _6022;
    return min(max(paced, harmless), max((0.00499999989f * mad(march.depth, march.depth, 1.0f)) / nearby, shortest));
}

float fogviewer_do_next_range(Fogviewer_RayMarch march, Fogviewer_Crossing crossing) {
    Fogviewer_StepRules rules = march.rules;
    float range = march.range;
    bool hidden = march.depth > 7.0f;
    float paced = ((range + march.step_bias) * march.growth) * (((rules.exact || (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) && hidden) ? 8.0f : 1.0f);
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
        float smooth_for = max(fogviewer_the_ground.cell, 4.0f / max(march.layer.falloff, 9.99999972e-10f)) / fogviewer_the_form.follow;
        ahead = min(ahead, (50.0f * rules.growth) * smooth_for);
    }
    ahead += ((rules.empty_space_skip * max(march.field.above - march.fog_top, 0.0f)) / (fogviewer_the_form.slope + max(-march.direction.y, 0.0f)));
    float _6082_1 = march.jitter + 0.00100000005f;
    float _6082_0 = 1.0f;
    float _6082 = (range == march.first) ? _6082_1 : _6082_0;
    ahead = max(ahead, paced / rules.mist_refinement) * _6082;
    float _6083_1 = max(19600.0f / max(march.turns_left, 1.0f), 1.0f);
    float _6083_0 = 1.0f;
    float _6083 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _6083_1 : _6083_0;
    float stretch = _6083;
    float _6084;
    if (range < march.first) {
        _6084 = march.first;
    } else {
        float _6085;
        if (range < march.last) {
            float param_2 = range;
            _6085 = mad(ahead, stretch, fogviewer_do_beyond(param_2));
        } else {
            _6085 = march.span;
        }
        _6084 = _6085;
    }
    float next = _6084;
    if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
        float _6086_1 = (range + march.step_bias) * rules.growth;
        float _6086_0 = 1.00000002e+30f;
        float _6086 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _6086_1 : _6086_0;
        float within = min(crossing.segment / rules.per_volume_segment, _6086);
        bool _6248_1 = !rules.exact;
        bool _6248_0 = hidden;
        bool _6248 = (hidden) ? _6248_1 : _6248_0;
        within = max(within, crossing.segment / rules.max_steps) * (_6248 ? 4.0f : 1.0f);
        float _6087_1 = march.jitter + 0.00100000005f;
        float _6087_0 = 1.0f;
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
    float3 param_1 = (march.origin + (march.direction * march.next)) - float3(0.0f, march.ground_correction * march.next, 0.0f);
    int param_2 = pattern_lod;
    Fogviewer_Field field = fogviewer_do_field_at(param, param_1, param_2);
    Fogviewer_Crossing crossing = fogviewer_constant_1882;
    if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES) && between_volumes) {
        float _6280_1 = 1.00000002e+30f;
        float _6280_0 = march.volumes.entry;
        float _6280 = (march.volumes._all == 0u) ? _6280_1 : _6280_0;
        crossing.face = _6280;
    } else {
        if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
            Fogviewer_VolumeSet param_3 = march.volumes;
            float3 param_4 = march.origin;
            float3 param_5 = march.direction;
            float param_6 = march.next;
            float param_7 = field.swell;
            Fogviewer_Crossing _6327 = fogviewer_do_crossing_at(param_3, param_4, param_5, param_6, param_7);
            march.volumes = param_3;
            crossing = _6327;
        }
    }
    float2 above = float2(march.field.above, field.above);
    float2 added = float2(march.added, crossing.behind);
    Fogviewer_FogLayer param_8 = march.layer;
    float param_9 = field.above;
    float2 thinning = float2(march.thinning, fogviewer_do_thinning_at(param_8, param_9));
    float2 weights = ((thinning * march.layer.density) + abs(added)) + 1e-30f.xx;
    float unevenness = lerp(march.field.unevenness, field.unevenness, weights.y / (weights.x + weights.y));
    unevenness = lerp(1.0f, unevenness, march.rules.wisps);
    float mean_added = 0.5f * (added.x + added.y);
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
        float3 param_11 = march.origin + (march.direction * mad(0.5f, length_of_step, march.range));
        float3 param_12 = 0.0f.xxx;
        _6281 = fogviewer_do_room_at(param_11, param_12);
    } else {
        _6281 = fogviewer_constant_1845;
    }
    Fogviewer_Room room = _6281;
    Fogviewer_FogLayer param_13 = march.layer;
    float2 param_14 = above;
    float2 param_15 = thinning;
    Fogviewer_Room param_16 = room;
    float density = max(mad(march.layer.density * fogviewer_do_mean_thinning(param_13, param_14, param_15), fogviewer_do_outdoor_share(param_16), mean_added), 0.0f);
    Fogviewer_Step _step;
    _step.skylit = room.sky;
    _step.depth = (density * unevenness) * length_of_step;
    float _6282_1 = max(mean_added, 0.0f) / max(density, 1e-30f);
    float _6282_0 = 0.0f;
    float _6282 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _6282_1 : _6282_0;
    _step.of_volumes = _6282;
    float share = 1.0f / mad(1.44000006f, _step.depth, 2.0f);
    Fogviewer_FogLayer param_17 = march.layer;
    float2 param_18 = above;
    float2 param_19 = thinning;
    float param_20 = share;
    _step.middle = mad(length_of_step, lerp(fogviewer_do_way_to_share(param_17, param_18, param_19, param_20), share, _step.of_volumes), march.range);
    march.range = march.next;
    march.field = field;
    march.thinning = thinning.y;
    march.added = crossing.ahead;
    march.depth += _step.depth;
    march.turns_left -= (crossing.looked_at + 2.0f);
    march.done = !(march.range < march.span);
    float _6283;
    if (march.turns_left > (-28000.0f)) {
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
    return ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT) && (FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? 25.0f : 5.5f;
}

void fogviewer_do_gather(inout Fogviewer_Gathered gathered, inout Fogviewer_RayMarch march, bool between_volumes) {
    Fogviewer_RayMarch param = march;
    int param_1 = 2;
    bool param_2 = between_volumes;
    Fogviewer_Step _6891 = fogviewer_do_advance(param, param_1, param_2);
    march = param;
    Fogviewer_Step _step = _6891;
    float light = gathered.transmittance * (1.0f - exp(-_step.depth));
    float range = min(_step.middle, 10000000.0f);
    gathered.transmittance -= light;
    gathered.moments += (float4(1.0f, range, range * range, _step.of_volumes) * light);
    gathered.skylit = mad(light, _step.skylit, gathered.skylit);
    float _6885_1 = _step.of_volumes * _step.depth;
    float _6885_0 = 0.0f;
    float _6885 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _6885_1 : _6885_0;
    gathered.of_volumes += _6885;
    float _6886;
    if (fogviewer_the_SHAFTS) {
        float3 param_3 = march.origin + (march.direction * range);
        float param_4 = fogviewer_the_billow_light.penumbra;
        _6886 = light * fogviewer_do_sunlight_in_air(param_3, param_4);
    } else {
        _6886 = 0.0f;
    }
    gathered.sunlit += _6886;
    if (march.depth > fogviewer_do_last_visible_depth()) {
        float _6887_1 = march.span;
        float _6887_0 = march.next;
        float _6887 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _6887_1 : _6887_0;
        march.next = _6887;
        march.volumes = fogviewer_constant_1885;
        march.added = 0.0f;
        march.done = march.done || (!(FOGVIEWER_HAS_LIT && fogviewer_the_LIT));
        float _6888_1 = march.depth;
        float _6888_0 = 30.0f;
        float _6888 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _6888_1 : _6888_0;
        march.depth = _6888;
    }
}

void fogviewer_do_step_to_sun(inout Fogviewer_RayMarch march, int number, int pattern_lod) {
    if ((!(FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) && (number > 0)) {
        float first = (march.step_bias * march.growth) * march.jitter;
        float third = mad(march.range + march.step_bias, march.growth, march.range);
        float _6535_1 = third;
        float _6535_0 = march.span;
        float _6535 = (number == 3) ? _6535_1 : _6535_0;
        float _6534_1 = mad(2.5999999f, first, 1.60000002f * march.step_bias);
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
    return (fogviewer_the_form.billows * (start.swell - march.field.swell)) / max(march.range, 0.0199999996f * fogviewer_the_form.feature);
}

Fogviewer_Sunward fogviewer_do_march_to_sun(Fogviewer_FogLayer layer, float3 offset, float3 sun, float jitter, int pattern_lod) {
    float height = fogviewer_the_eye.y + offset.y;
    float span = fogviewer_the_billow_light.sun_reach;
    Fogviewer_FogRay _6639 = { sun, span, height, mad(sun.y, span, height) };
    Fogviewer_Ray _6640 = { offset, _6639, true, false };
    Fogviewer_Ray ray = _6640;
    Fogviewer_FogLayer param = layer;
    Fogviewer_Ray param_1 = ray;
    float param_2 = 0.0f;
    Fogviewer_StepRules param_3 = fogviewer_constant_1909;
    float param_4 = 0.0500000007f * fogviewer_the_form.feature;
    float param_5 = jitter;
    Fogviewer_RayMarch march = fogviewer_do_begin_march(param, param_1, param_2, param_3, param_4, param_5);
    march.growth = 1.60000002f;
    march.next = 0.0f;
    march.first = 0.0f;
    march.last = min(2.0f * fogviewer_the_form.feature, fogviewer_the_form.reach);
    Fogviewer_Sunward found_1;
    found_1.facing = 0.0f;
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
    Fogviewer_FogRay _6714 = { sun, span, from, mad(sun.y, span, from) };
    Fogviewer_FogLayer param_11 = layer;
    Fogviewer_FogRay param_12 = _6714;
    float param_13 = 0.0f;
    found_1.level_depth = fogviewer_do_fog_layer_depth(param_11, param_12, param_13);
    return found_1;
}

Fogviewer_FormLight fogviewer_do_light_at(Fogviewer_FogLayer layer, float3 offset, float of_volumes, float default_sunlit, float jitter) {
    float3 sun = fogviewer_the_billow_light.sun;
    Fogviewer_FogLayer param = layer;
    float3 param_1 = offset;
    float3 param_2 = sun;
    float param_3 = jitter;
    int param_4 = 2;
    Fogviewer_Sunward sunward = fogviewer_do_march_to_sun(param, param_1, param_2, param_3, param_4);
    float level_depth = sunward.level_depth + ((of_volumes * 0.25f) / sun.y);
    float2 sunlight = (1.0f.xx + (float2(0.600000024f, 0.300000012f) * level_depth)) / (1.0f.xx + (float2(0.600000024f, 0.300000012f) * sunward.depth));
    sunlight *= (float2(3.5f, 2.20000005f) / (float2(2.5f, 1.20000005f) + sunlight));
    if ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) {
        sunlight.y = lerp(sunlight.y * sqrt(sunlight.y), 1.0f, 0.150000006f);
    }
    float contrast = lerp(fogviewer_the_billow_light.contrast, fogviewer_the_form.billows / mad(0.0299999993f, fogviewer_the_form.feature, fogviewer_the_form.billows), of_volumes);
    float _6720;
    if (fogviewer_the_LAND_SHADOWS) {
        float3 param_5 = offset;
        float param_6 = fogviewer_the_billow_light.penumbra;
        _6720 = lerp(default_sunlit, fogviewer_do_sunlight_in_air(param_5, param_6), contrast);
    } else {
        _6720 = default_sunlit;
    }
    float sunlit = _6720;
    float near_top = 1.0f / mad(0.100000001f * sunward.level_depth, sun.y, 1.0f);
    float thick = 1.0f - exp(mad((-3.0f) * layer.density, fogviewer_the_form.billows, of_volumes * (-9.0f)));
    float _6721_1 = mad(1.10000002f, sun.y, 0.800000012f);
    float _6721_0 = 1.0f;
    float _6721 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _6721_1 : _6721_0;
    float against_tone_curve = _6721;
    float trough = clamp(sunward.field.swell - 0.150000006f, -0.5f, 0.150000006f);
    float ambient = mad(((against_tone_curve * contrast) * near_top) * thick, trough, 1.0f);
    float _6722_1 = (offset.y * offset.y) / dot(offset, offset);
    float _6722_0 = 0.0f;
    float _6722 = (offset.y < 0.0f) ? _6722_1 : _6722_0;
    float from_above = _6722;
    ambient *= mad((from_above * contrast) * thick, clamp(0.400000006f * sunward.facing, -0.300000012f, 0.300000012f), 1.0f);
    float bank_sun_side = 0.879999995f + (0.25f / mad(0.25f, sunward.depth, 1.0f));
    ambient = lerp(ambient, lerp(ambient, 1.0f, 0.349999994f) * bank_sun_side, of_volumes);
    Fogviewer_Shading _6876 = { sunlight.x * ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT) ? ambient : 1.0f), sunlight.y * ambient, ambient };
    Fogviewer_FormLight _6878 = { _6876, sunlit };
    return _6878;
}

Fogviewer_FormAlongRay fogviewer_do_march_form(Fogviewer_FogSettings settings, Fogviewer_Ray ray, float default_sunlit, float jitter) {
    Fogviewer_FogLayer layer = settings.fog;
    float _6997_1 = 0.0f;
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
    Fogviewer_Gathered gathered = fogviewer_constant_1927;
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
    float4 moments = gathered.moments;
    if (settings.surface_model) {
        Fogviewer_FogRay moved = ray.path;
        float _6998_1 = layer.base_height + march.field.above;
        float _6998_0 = moved.end_height;
        float _6998 = (moved.span < 9.99999984e+17f) ? _6998_1 : _6998_0;
        moved.end_height = _6998;
        Fogviewer_FogLayer param_9 = settings.fog;
        Fogviewer_FogRay param_10 = moved;
        march.depth = mad(march.field.unevenness, fogviewer_do_fog_surface_depth(param_9, param_10), march.depth);
    }
    float mean = moments.y / moments.x;
    float spread = sqrt(max(mad(-mean, mean, moments.z / moments.x), 0.0f));
    float2 _6999 = 0.5f.xx;
    float2 jitters = _6999;
    float3 offset = ray.origin + (march.direction * mad(min(2.0f * spread, mean), jitters.x - 0.5f, mean));
    Fogviewer_FogLayer param_11 = layer;
    float3 param_12 = offset;
    float param_13 = moments.w / moments.x;
    float param_14 = default_sunlit;
    float param_15 = mad(0.699999988f, jitters.y, 0.300000012f);
    Fogviewer_FormLight light = fogviewer_do_light_at(param_11, param_12, param_13, param_14, param_15);
    float _7000_1 = 1.0f / (1.0f + ((1.5f * spread) / fogviewer_the_form.feature));
    float _7000_0 = 1.0f;
    float _7000 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _7000_1 : _7000_0;
    float local = _7000;
    float _7001_1 = light.shading.ambient;
    float _7001_0 = 1.0f;
    float _7001 = ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) ? _7001_1 : _7001_0;
    light.shading.beam = lerp(_7001, light.shading.beam, local);
    light.shading.diffuse = lerp(light.shading.ambient, light.shading.diffuse, local);
    float _7002_1 = gathered.sunlit / moments.x;
    float _7002_0 = light.sunlit;
    float _7002 = (fogviewer_the_SHAFTS) ? _7002_1 : _7002_0;
    light.sunlit = _7002;
    float _7003 = 1.0f;
    Fogviewer_FormAlongRay _7164 = { march.depth, gathered.of_volumes, mean, spread, light, _7003 };
    return _7164;
}

float fogviewer_do_fog_depth_from_eye_level(Fogviewer_FogSettings settings, float above_base) {
    float base = settings.fog.base_height;
    Fogviewer_FogLayer param = settings.fog;
    float param_1 = base + fogviewer_the_eye_above_level;
    float param_2 = base + above_base;
    return clamp(fogviewer_do_fog_depth_upward(param, param_1, param_2), -999999996000.0f, 999999996000.0f);
}

Fogviewer_LayerDepths fogviewer_do_layer_depths(Fogviewer_FogSettings settings, Fogviewer_Ray ray, float of_volumes) {
    float _7285_1 = ray.path.span;
    float _7285_0 = 0.0f;
    float _7285 = (ray.path.span < 9.99999984e+17f) ? _7285_1 : _7285_0;
    float3 end = ray.origin + (ray.path.direction * _7285);
    Fogviewer_FogLayer param = settings.fog;
    float3 param_1 = end;
    float3 param_2 = fogviewer_the_fog_light.direction;
    float param_3 = 0.649999976f;
    int param_4 = 1;
    Fogviewer_Sunward sunward = fogviewer_do_march_to_sun(param, param_1, param_2, param_3, param_4);
    Fogviewer_FogLayer param_5 = settings.fog;
    float3 param_6 = ray.origin;
    int param_7 = 2;
    Fogviewer_FogSettings param_8 = settings;
    float param_9 = fogviewer_do_field_at(param_5, param_6, param_7).above;
    Fogviewer_FogSettings param_10 = settings;
    float param_11 = sunward.field.above;
    Fogviewer_LayerDepths _7327 = { fogviewer_do_fog_depth_from_eye_level(param_8, param_9), fogviewer_do_fog_depth_from_eye_level(param_10, param_11), clamp(sunward.depth - sunward.level_depth, -1000.0f, 1000.0f), min(of_volumes, 1000.0f) };
    return _7327;
}

Fogviewer_Shading fogviewer_do_shading_with_haze(inout Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_FormAlongRay found_1, float jitter) {
    Fogviewer_Shading fog = found_1.light.shading;
    float fog_sunlit = found_1.light.sunlit;
    if ((!(FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) && fogviewer_the_LAND_SHADOWS) {
        fog.diffuse *= lerp(1.0f, fog_sunlit, fogviewer_the_billow_light.contrast);
    }
    if (!fogviewer_the_HAZE) {
        Fogviewer_Exposed _7191 = { fog_sunlit, found_1.skylit };
        Fogviewer_Shading param = fog;
        Fogviewer_Exposed param_1 = _7191;
        return fogviewer_do_shadowed(param, param_1);
    }
    Fogviewer_FogRay path = ray.path;
    Fogviewer_FogRay _7209 = { path.direction, found_1.range, path.eye_height, mad(path.direction.y, found_1.range, path.eye_height) };
    Fogviewer_FogRay before_fog = _7209;
    float fog_transmittance = exp(-found_1.depth);
    float start = settings.start_distance;
    Fogviewer_FogLayer param_2 = settings.haze;
    Fogviewer_FogRay param_3 = before_fog;
    float param_4 = start;
    float share = (1.0f - fog_transmittance) * exp(-fogviewer_do_fog_layer_depth(param_2, param_3, param_4));
    Fogviewer_FogLayer param_5 = settings.haze;
    Fogviewer_FogRay param_6 = path;
    float param_7 = start;
    share = min(share / max(mad(-fog_transmittance, exp(-fogviewer_do_fog_layer_depth(param_5, param_6, param_7)), 1.0f), 9.99999997e-07f), 1.0f);
    settings.fog.density = 0.0f;
    settings.surface_model = false;
    Fogviewer_FogSettings param_8 = settings;
    Fogviewer_Ray param_9 = ray;
    float param_10 = jitter;
    float param_11 = found_1.range;
    float param_12 = fog_transmittance + 0.00999999978f;
    Fogviewer_Exposed haze = fogviewer_do_exposed_share(param_8, param_9, param_10, param_11, param_12);
    float sunlit = lerp(haze.sun, fog_sunlit, share);
    float share_of_beam = (share * fog_sunlit) / max(sunlit, 9.99999997e-07f);
    Fogviewer_Shading _7273 = { lerp(1.0f, fog.beam, share_of_beam), lerp(1.0f, fog.diffuse, share), lerp(1.0f, fog.ambient, share) };
    Fogviewer_Shading both = _7273;
    Fogviewer_Exposed _7281 = { sunlit, lerp(haze.sky, found_1.skylit, share) };
    Fogviewer_Shading param_13 = both;
    Fogviewer_Exposed param_14 = _7281;
    return fogviewer_do_shadowed(param_13, param_14);
}

Fogviewer_Marched fogviewer_do_march_through_form(Fogviewer_FogSettings settings, Fogviewer_Ray ray, float jitter) {
    Fogviewer_FogSettings param = settings;
    Fogviewer_Ray param_1 = ray;
    float param_2 = fogviewer_do_default_sunlit();
    float param_3 = jitter;
    Fogviewer_FormAlongRay found_1 = fogviewer_do_march_form(param, param_1, param_2, param_3);
    float2 span = clamp(found_1.range.xx + (float2(-1.73000002f, 1.73000002f) * found_1.spread), 0.0f.xx, ray.path.span.xx);
    Fogviewer_LayerDepths _7329;
    if ((FOGVIEWER_HAS_LIT && fogviewer_the_LIT)) {
        Fogviewer_FogSettings param_4 = settings;
        Fogviewer_Ray param_5 = ray;
        float param_6 = found_1.of_volumes;
        _7329 = fogviewer_do_layer_depths(param_4, param_5, param_6);
    } else {
        _7329 = fogviewer_constant_1833;
    }
    Fogviewer_LayerDepths layer = _7329;
    Fogviewer_FogSettings param_7 = settings;
    Fogviewer_Ray param_8 = ray;
    Fogviewer_FormAlongRay param_9 = found_1;
    float param_10 = jitter;
    Fogviewer_Shading _7360 = fogviewer_do_shading_with_haze(param_7, param_8, param_9, param_10);
    Fogviewer_Marched _7365 = { _7360, found_1.depth, span, layer };
    return _7365;
}

float3 fogviewer_do_fog_optical_depth(Fogviewer_FogSettings settings, Fogviewer_FogRay ray) {
    float depth = 0.0f;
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
    return depth.xxx + (settings.haze_tint * fogviewer_do_fog_layer_depth(param_5, param_6, param_7));
}

float3 fogviewer_do_fog_glow(Fogviewer_FogSettings settings, float3 direction) {
    float toward_sun = clamp(dot(direction, settings.sun_direction), 1e-30f, 1.0f);
    return settings.glow_color * pow(toward_sun, settings.glow_exponent);
}

float3 fogviewer_do_fog_ramp_change(float4 before, float4 after, float range) {
    return (after.xyz - before.xyz) * clamp((range - before.w) / max(after.w - before.w, 9.99999997e-07f), 0.0f, 1.0f);
}

float3 fogviewer_do_fog_ramp_color(Fogviewer_FogRamp ramp, float range) {
    float4 param = ramp.stop0;
    float4 param_1 = ramp.stop1;
    float param_2 = range;
    float3 color = ramp.stop0.xyz + fogviewer_do_fog_ramp_change(param, param_1, param_2);
    float4 param_3 = ramp.stop1;
    float4 param_4 = ramp.stop2;
    float param_5 = range;
    float4 param_6 = ramp.stop2;
    float4 param_7 = ramp.stop3;
    float param_8 = range;
    color += (fogviewer_do_fog_ramp_change(param_3, param_4, param_5) + fogviewer_do_fog_ramp_change(param_6, param_7, param_8));
    float4 param_9 = ramp.stop3;
    float4 param_10 = ramp.stop4;
    float param_11 = range;
    float4 param_12 = ramp.stop4;
    float4 param_13 = ramp.stop5;
    float param_14 = range;
    color += (fogviewer_do_fog_ramp_change(param_9, param_10, param_11) + fogviewer_do_fog_ramp_change(param_12, param_13, param_14));
    float4 param_15 = ramp.stop5;
    float4 param_16 = ramp.stop6;
    float param_17 = range;
    float4 param_18 = ramp.stop6;
    float4 param_19 = ramp.stop7;
    float param_20 = range;
    return (color + fogviewer_do_fog_ramp_change(param_15, param_16, param_17)) + fogviewer_do_fog_ramp_change(param_18, param_19, param_20);
}

float fogviewer_do_fog_lowness(float3 direction) {
    float up = max(direction.y, 0.0f);
    return 1.0f / mad(22.0f * up, up, mad(3.0f, up, 1.0f));
}

float3 fogviewer_do_fog_gradient_color(Fogviewer_SkyGradient sky, float3 direction) {
    float3 param = direction;
    float low = fogviewer_do_fog_lowness(param);
    float3 apart = direction - sky.sun_direction;
    return (sky.zenith + ((sky.horizon - sky.zenith) * low)) + ((sky.flush * mad(0.75f, low, 0.25f)) / mad(7.0f, dot(apart, apart), 1.0f).xxx);
}

float3 fogviewer_do_blurred_sky(float3 direction) {
    Fogviewer_SkyGradient param = fogviewer_the_sky_gradient;
    float3 param_1 = direction;
    float3 _3789 = fogviewer_do_fog_gradient_color(param, param_1);
    return _3789;
}

float fogviewer_do_fog_median_depth(float depth) {
    return -log(mad(0.5f, exp(-depth), 0.5f));
}

Fogviewer_FogSource fogviewer_do_fog_source(Fogviewer_FogLayer layer, Fogviewer_FogRay ray, float start, float depth) {
    float param = depth;
    float wanted = fogviewer_do_fog_median_depth(param);
    float above = mad(ray.direction.y, start, ray.eye_height - layer.base_height);
    float rate = layer.falloff * ray.direction.y;
    float range = start;
    if (layer.constant_below_base && (above < 0.0f)) {
        float level = min(wanted / max(layer.density, 9.99999968e-21f), (-above) / max(ray.direction.y, 9.99999996e-13f));
        range += level;
        wanted = mad(-level, layer.density, wanted);
        above = 0.0f;
    }
    float empty = max(mad(above, layer.falloff, -30.0f), 0.0f);
    range += (empty / max(-rate, 9.99999996e-13f));
    float first = max(layer.density * exp(min(mad(-above, layer.falloff, empty), 40.0f)), 1e-30f);
    Fogviewer_FogSource source;
    source.extinction = max(mad(-rate, wanted, first), 9.99999975e-05f * first);
    float _2890_1 = wanted / first;
    float _2890_0 = log(first / source.extinction) / rate;
    float _2890 = (abs(rate * wanted) < (0.00100000005f * first)) ? _2890_1 : _2890_0;
    float further = _2890;
    source.range = min(range + further, min(ray.span, 999999996000.0f));
    return source;
}

float fogviewer_do_fog_share_of_light(Fogviewer_FogSettings settings, Fogviewer_FogRay ray, Fogviewer_FogSource source, float fog_depth) {
    Fogviewer_FogLayer param = settings.haze;
    Fogviewer_FogRay param_1 = ray;
    float param_2 = settings.start_distance;
    float haze_depth = min(fogviewer_do_fog_layer_depth(param, param_1, param_2), 10000.0f);
    Fogviewer_FogRay before = ray;
    before.span = source.range;
    before.end_height = mad(ray.direction.y, source.range, ray.eye_height);
    Fogviewer_FogLayer param_3 = settings.haze;
    Fogviewer_FogRay param_4 = before;
    float param_5 = settings.start_distance;
    float veil = fogviewer_do_fog_layer_depth(param_3, param_4, param_5);
    float above = before.end_height - settings.haze.base_height;
    float _3000_1 = max(above, 0.0f);
    float _3000_0 = above;
    float _3000 = (settings.haze.constant_below_base) ? _3000_1 : _3000_0;
    above = _3000;
    Fogviewer_FogLayer param_6 = settings.haze;
    float param_7 = above;
    float haze_there = fogviewer_do_fog_extinction(param_6, param_7);
    float param_8 = fog_depth;
    float median = max(fogviewer_do_fog_median_depth(param_8), 9.99999997e-07f);
    float mixed_in = min(min(haze_there / max(source.extinction, 9.99999968e-21f), veil / median), 1000000.0f);
    float of_fog = (exp(mad(mixed_in, median, -veil)) * (1.0f - exp(((-1.0f) - mixed_in) * fog_depth))) / (1.0f + mixed_in);
    return clamp(of_fog / max(1.0f - exp((-fog_depth) - haze_depth), 9.99999997e-07f), 0.0f, 1.0f);
}

float fogviewer_do_fog_share_in_layers(Fogviewer_FogSettings settings, Fogviewer_FogRay ray) {
    Fogviewer_FogLayer param = settings.fog;
    Fogviewer_FogRay param_1 = ray;
    float param_2 = settings.start_distance;
    float of_fog = min(fogviewer_do_fog_layer_depth(param, param_1, param_2), 10000.0f);
    Fogviewer_FogLayer param_3 = settings.fog;
    Fogviewer_FogRay param_4 = ray;
    float param_5 = settings.start_distance;
    float param_6 = of_fog;
    Fogviewer_FogSource source = fogviewer_do_fog_source(param_3, param_4, param_5, param_6);
    if (settings.surface_model) {
        Fogviewer_FogLayer param_7 = settings.fog;
        Fogviewer_FogRay param_8 = ray;
        of_fog = fogviewer_do_fog_surface_depth(param_7, param_8);
        source.range = min(ray.span, 999999996000.0f);
        source.extinction = 1000000000.0f;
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
    float seen = clamp(marched.fog_depth, 0.00100000005f, 3.0f);
    float stretch = max(marched.fog_span.y - marched.fog_span.x, 0.00100000005f);
    float param_2 = seen;
    Fogviewer_FogSource _3830 = { marched.fog_span.x + ((stretch * fogviewer_do_fog_median_depth(param_2)) / seen), seen / stretch };
    Fogviewer_FogSource source = _3830;
    Fogviewer_FogSettings param_3 = settings;
    Fogviewer_FogRay param_4 = ray.path;
    Fogviewer_FogSource param_5 = source;
    float param_6 = min(marched.fog_depth, 10000.0f);
    return fogviewer_do_fog_share_of_light(param_3, param_4, param_5, param_6);
}

float3 fogviewer_do_picked_color(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Marched marched) {
    float3 _3840;
    if (fogviewer_the_RAMP) {
        float _3841_1 = length(ray.origin);
        float _3841_0 = 0.0f;
        float _3841 = (ray.starts_elsewhere) ? _3841_1 : _3841_0;
        Fogviewer_FogRamp param = fogviewer_the_fog_ramp;
        float param_1 = ray.path.span + _3841;
        _3840 = fogviewer_do_fog_ramp_color(param, param_1);
    } else {
        _3840 = settings.color;
    }
    float3 color = _3840;
    if (fogviewer_the_FROM_SKY) {
        float3 param_2 = ray.path.direction;
        color = lerp(color, fogviewer_do_blurred_sky(param_2), fogviewer_the_from_sky.xxx);
    }
    float3 _3842;
    if (fogviewer_the_HAZE_COLOR && fogviewer_the_HAZE) {
        Fogviewer_FogSettings param_3 = settings;
        Fogviewer_Ray param_4 = ray;
        Fogviewer_Marched param_5 = marched;
        _3842 = lerp(fogviewer_the_haze_color, color, fogviewer_do_fog_share(param_3, param_4, param_5).xxx);
    } else {
        _3842 = color;
    }
    return _3842;
}

Fogviewer_Scattered fogviewer_do_picked_light(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Air air, Fogviewer_Marched marched) {
    Fogviewer_Shading shading = marched.shading;
    float3 hidden = 1.0f.xxx - air.transmittance;
    float3 _3891 = hidden;
    float3 glowing = _3891;
    Fogviewer_FogSettings param = settings;
    float3 param_1 = ray.path.direction;
    float3 glow = (glowing * shading.beam) * fogviewer_do_fog_glow(param, param_1);
    float3 shaded = max(mad(fogviewer_the_form_shade, lerp(shading.ambient.xxx, shading.diffuse.xxx, fogviewer_the_form_contrast) - 1.0f.xxx, 1.0f.xxx), 0.0f.xxx);
    Fogviewer_FogSettings param_2 = settings;
    Fogviewer_Ray param_3 = ray;
    Fogviewer_Marched param_4 = marched;
    float3 _3892_1 = shaded;
    float3 _3892_0 = shading.ambient.xxx;
    float3 _3892 = ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) ? _3892_1 : _3892_0;
    float3 color = fogviewer_do_picked_color(param_2, param_3, param_4) * _3892;
    Fogviewer_Scattered _3940 = { mad(hidden, color, glow), glow };
    return _3940;
}

float3 fogviewer_do_real_optical_depth(inout Fogviewer_FogSettings settings, Fogviewer_FogRay ray) {
    settings.surface_model = false;
    settings.start_distance = 0.0f;
    Fogviewer_FogSettings param = settings;
    Fogviewer_FogRay param_1 = ray;
    return fogviewer_do_fog_optical_depth(param, param_1);
}

float3 fogviewer_do_layer_depth_at(Fogviewer_FogSettings settings, float height, float from_eye_level) {
    Fogviewer_FogLayer param = settings.haze;
    float param_1 = fogviewer_the_eye.y;
    float param_2 = height;
    float3 nearer_top = from_eye_level.xxx + (settings.haze_tint * fogviewer_do_fog_depth_upward(param, param_1, param_2));
    return min(fogviewer_the_fog_light.at_start - (nearer_top * fogviewer_the_fog_light.scale), fogviewer_the_fog_light.at_ground);
}

Fogviewer_FogLight fogviewer_do_fog_light_deepened(inout Fogviewer_FogLight light, float depth) {
    light.at_ground += depth.xxx;
    light.sun_at_ground *= exp((-depth) / light.sun_height);
    Fogviewer_FogLight param = light;
    float3 param_1 = light.sky;
    light.diffuse = fogviewer_do_fog_diffuse(param, param_1);
    Fogviewer_FogLight param_2 = light;
    float3 param_3 = 0.0f.xxx;
    light.of_sun = fogviewer_do_fog_diffuse(param_2, param_3);
    return light;
}

float3 fogviewer_do_fog_soft_sky(Fogviewer_SoftSky sky, float3 direction) {
    float low = 1.0f - max(direction.y, 0.0f);
    float sunward = mad(0.5f, dot(direction.xz, sky.sun_bearing), 0.5f);
    low *= (low * low);
    sunward *= sunward;
    return sky.everywhere + ((sky.low + (sky.sunward * (sunward * sunward))) * (low * low));
}

float3 fogviewer_do_sky_past_fog(float3 direction) {
    Fogviewer_SoftSky param = fogviewer_the_soft_sky;
    float3 param_1 = direction;
    float3 _3795 = fogviewer_do_fog_soft_sky(param, param_1);
    return _3795;
}

float fogviewer_do_fog_skyward(Fogviewer_SoftSky sky, float3 direction) {
    float down = min(direction.y, 0.0f) / sky.dip;
    return 1.0f / mad(down, down, 1.0f);
}

float3 fogviewer_do_fog_depth_at_end(Fogviewer_FogLight light, float climb, float3 optical_depth) {
    return clamp(light.at_start - (optical_depth * (climb * light.scale)), 0.0f.xxx, light.at_ground);
}

float fogviewer_do_fog_phase(float cosine, float anisotropy) {
    float spread = rsqrt(mad(anisotropy, mad(-2.0f, cosine, anisotropy), 1.0f));
    return (((0.25f * mad(-anisotropy, anisotropy, 1.0f)) * spread) * spread) * spread;
}

Fogviewer_Scattered fogviewer_do_fog_scattered(Fogviewer_FogLight light, Fogviewer_FogRay ray, float rise, float3 optical_depth, Fogviewer_Surroundings around) {
    float3 direction = ray.direction;
    float sun_height = light.sun_height;
    bool up = rise > 0.0f;
    float _2424_1 = max(rise, 9.99999997e-07f);
    float _2424_0 = min(rise, -9.99999997e-07f);
    float _2424 = (up) ? _2424_1 : _2424_0;
    float climb = _2424;
    float _2425_1 = 1.00199997f * sun_height;
    float _2425_0 = climb;
    float _2425 = (abs(climb - sun_height) < (0.00200000009f * sun_height)) ? _2425_1 : _2425_0;
    climb = _2425;
    float3 start = max(light.at_start, 0.0f.xxx);
    Fogviewer_FogLight param = light;
    float param_1 = climb;
    float3 param_2 = optical_depth;
    float3 end = fogviewer_do_fog_depth_at_end(param, param_1, param_2);
    float3 _2426_1 = 0.0f.xxx;
    float3 _2426_0 = light.at_ground;
    float3 _2426 = (up) ? _2426_1 : _2426_0;
    float3 way_out = _2426;
    float3 length_out = (start - way_out) / climb.xxx;
    float3 clear = exp(-optical_depth);
    float3 unturned = exp(-min(optical_depth * light.scale, length_out));
    float far = (1.0f - clear.y) * (1.0f - clear.y);
    float _2427_1 = far * far;
    float _2427_0 = 1.0f;
    float _2427 = (ray.span < 9.99999984e+17f) ? _2427_1 : _2427_0;
    far = _2427;
    float3 blocked = lerp(unturned, clear, far.xxx);
    float3 of_way_out = (unturned - blocked) * exp((way_out - end) / climb.xxx);
    float3 of_constant = (1.0f.xxx - blocked) - of_way_out;
    float3 of_depth = mad(-of_way_out, way_out, mad(-blocked, end, start));
    Fogviewer_FogLight param_3 = light;
    float3 param_4 = end;
    float3 of_beam = mad(-blocked, fogviewer_do_fog_sun_left(param_3, param_4), light.sun_at_start);
    float3 _2428_1 = 1.0f.xxx;
    float3 _2428_0 = light.sun_at_ground;
    float3 _2428 = (up) ? _2428_1 : _2428_0;
    float3 sun_at_way_out = _2428;
    of_beam = mad(-of_way_out, sun_at_way_out, of_beam) * (sun_height / (sun_height - climb));
    float first = start.y / sun_height;
    float2 last = float2((end.y / sun_height) + ((start.y - end.y) / climb), (way_out.y / sun_height) + length_out.y);
    float2 apart = min(abs(last - first.xx), 100.0f.xx);
    float2 mean = min(last, first.xx) + (apart / (1.0f.xx + sqrt(mad(apart, apart, 1.0f.xx))));
    float turns = lerp(mean.x, mean.y, far) * ((1.0f / light.scale) - 1.0f);
    float cosine = dot(direction, light.direction);
    float param_5 = cosine;
    float param_6 = exp(log(max(light.anisotropy, 9.99999997e-07f)) * mad(2.0f, turns, 1.0f));
    float wide = fogviewer_do_fog_phase(param_5, param_6);
    float param_7 = cosine;
    float param_8 = light.anisotropy;
    float narrow = fogviewer_do_fog_phase(param_7, param_8);
    float param_9 = 0.5f;
    float param_10 = light.anisotropy;
    float shoulder = fogviewer_do_fog_phase(param_9, param_10);
    float excess = (narrow * narrow) / mad(wide, wide, shoulder * shoulder);
    float phase = narrow * rsqrt(1.0f + ((excess * turns) / (turns + 0.5f)));
    phase = mad(((light.scale * turns) / mad(20.0f, turns, 5.0f)) * (1.0f + cosine), 1.0f + cosine, phase);
    float shaded = 1.0f - around.diffuse;
    float3 level = light.diffuse.level - (light.of_sun.level * shaded);
    float3 flow = light.diffuse.flow - (light.of_sun.flow * shaded);
    float3 ground = light.diffuse.ground - (light.of_sun.ground * shaded);
    float3 sunlight = light.sun * of_beam;
    float3 many = mad(level + (flow * climb), of_constant, -((flow * (1.0f - light.forwardness)) * of_depth));
    many += mad(lerp(ground, around.sky, around.skyward.xxx), of_way_out, ground * (blocked - clear));
    many -= (sunlight * (((around.diffuse * 0.75f) * sun_height) * mad(light.forwardness, climb, sun_height)));
    Fogviewer_Scattered found_1;
    found_1.glow = max(sunlight * ((around.beam * phase) / light.scale), 0.0f.xxx);
    found_1.light = max(many + found_1.glow, 0.0f.xxx);
    return found_1;
}

Fogviewer_Scattered fogviewer_do_lit_light(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Air air, Fogviewer_Marched marched) {
    Fogviewer_FogLight light = fogviewer_the_fog_light;
    float3 direction = ray.path.direction;
    Fogviewer_FogSettings param = settings;
    Fogviewer_FogRay param_1 = ray.path;
    float3 _3953 = fogviewer_do_real_optical_depth(param, param_1);
    float3 depth = _3953;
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
        float3 param_8 = max(light.at_start, 0.0f.xxx);
        light.sun_at_start = fogviewer_do_fog_sun_left(param_7, param_8);
    }
    float rise = direction.y;
    if ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) {
        float _3943_1 = marched.layer.of_volumes;
        float _3943_0 = 0.0f;
        float _3943 = ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) ? _3943_1 : _3943_0;
        float of_volumes = _3943;
        float3 _3944_1 = depth + of_volumes.xxx;
        float3 _3944_0 = air.optical_depth;
        float3 _3944 = (fogviewer_the_SURFACE_MODEL) ? _3944_1 : _3944_0;
        depth = _3944;
        Fogviewer_FogLight _3945;
        if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
            Fogviewer_FogLight param_9 = light;
            float param_10 = (0.699999988f * light.scale) * of_volumes;
            Fogviewer_FogLight _4020 = fogviewer_do_fog_light_deepened(param_9, param_10);
            _3945 = _4020;
        } else {
            _3945 = light;
        }
        light = _3945;
        float2 room = float2(light.at_start.y - light.at_ground.y, max(light.at_start.y, 9.99999997e-07f));
        room /= (light.scale * clamp(depth.y, 9.99999972e-10f, 30.0f)).xx;
        float _3946_1 = 1.0f;
        float _3946_0 = room.y;
        float _3946 = (light.at_start.y < (-0.00100000005f)) ? _3946_1 : _3946_0;
        rise = clamp(rise, room.x, _3946);
    }
    Fogviewer_Shading shading = marched.shading;
    float ambient = max(shading.ambient, 9.99999975e-05f);
    float3 share = fogviewer_the_fog_tint * ambient;
    if (fogviewer_the_START_OR_CAP || fogviewer_the_SURFACE_MODEL) {
        depth = max(depth, 0.00200000009f.xxx);
        share *= ((1.0f.xxx - air.transmittance) / (1.0f.xxx - exp(-depth)));
    }
    float3 param_11 = direction;
    Fogviewer_SoftSky param_12 = fogviewer_the_soft_sky;
    float3 param_13 = direction;
    Fogviewer_Surroundings _4091 = { fogviewer_do_sky_past_fog(param_11), fogviewer_do_fog_skyward(param_12, param_13), shading.beam / ambient, shading.diffuse / ambient };
    Fogviewer_Surroundings around = _4091;
    Fogviewer_FogLight param_14 = light;
    Fogviewer_FogRay param_15 = ray.path;
    float param_16 = rise;
    float3 param_17 = depth;
    Fogviewer_Surroundings param_18 = around;
    Fogviewer_Scattered found_1 = fogviewer_do_fog_scattered(param_14, param_15, param_16, param_17, param_18);
    Fogviewer_Scattered _4107 = { share * found_1.light, share * found_1.glow };
    return _4107;
}

Fogviewer_Air fogviewer_do_air_along(Fogviewer_FogSettings settings, Fogviewer_Ray ray, Fogviewer_Marched marched) {
    Fogviewer_Air air = fogviewer_constant_1841;
    if ((FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) {
        Fogviewer_FogLayer param = settings.haze;
        Fogviewer_FogRay param_1 = ray.path;
        float param_2 = settings.start_distance;
        air.optical_depth = marched.fog_depth.xxx + (settings.haze_tint * fogviewer_do_fog_layer_depth(param, param_1, param_2));
    } else {
        Fogviewer_FogSettings param_3 = settings;
        Fogviewer_FogRay param_4 = ray.path;
        air.optical_depth = fogviewer_do_fog_optical_depth(param_3, param_4);
    }
    air.transmittance = max(exp(-air.optical_depth), (1.0f - settings.max_opacity).xxx);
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

Fogviewer_AirPoint fogviewer_do_air_point_in(Fogviewer_FogSettings settings, float3 offset, Fogviewer_Field field) {
    float haze_above = (fogviewer_the_eye.y + offset.y) - settings.haze.base_height;
    Fogviewer_FogLayer param = settings.fog;
    float param_1 = field.above;
    float _7424;
    if (fogviewer_the_HAZE) {
        Fogviewer_FogLayer param_2 = settings.haze;
        float param_3 = haze_above;
        _7424 = fogviewer_do_thinning_at(param_2, param_3);
    } else {
        _7424 = 0.0f;
    }
    float2 thinning = float2(fogviewer_do_thinning_at(param, param_1), _7424);
    float _7425 = 1.0f;
    Fogviewer_AirPoint _7453 = { field, haze_above, thinning, _7425 };
    return _7453;
}

Fogviewer_AirPoint fogviewer_do_air_point(Fogviewer_FogSettings settings, float3 offset, int pattern_lod) {
    Fogviewer_FogLayer param = settings.fog;
    float3 param_1 = offset;
    int param_2 = pattern_lod;
    Fogviewer_FogSettings param_3 = settings;
    float3 param_4 = offset;
    Fogviewer_Field param_5 = fogviewer_do_field_at(param, param_1, param_2);
    return fogviewer_do_air_point_in(param_3, param_4, param_5);
}

Fogviewer_Lamp fogviewer_do_lamp_from(float4 a, float4 b, float4 c, float4 d, float4 e, float4 f) {
    Fogviewer_Lamp _7410 = { a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.x, d.y, d.z, d.w, e.xyz, e.w, f.xyz, f.w };
    return _7410;
}

Fogviewer_Lamp fogviewer_do_lamp_from_engine(int index) {
    FogviewerLamp given_1 = fogviewer_lamp(index);
    float outer = cos(radians(0.5f * given_1.cone));
    float inner = cos(radians((0.5f * given_1.cone) * (1.0f - given_1.softness)));
    float edge = max(inner - outer, mad(0.00100000005f, 1.0f - outer, 9.99999972e-10f));
    float share = max(mad(0.5f, 1.0f - outer, edge * (-0.333333343f)), 9.99999972e-10f);
    float mean_cosine = mad(0.25f * edge, edge, mad(outer * edge, 0.333333343f, mad((outer + edge) * (-0.5f), outer + edge, 0.5f))) / (2.0f * share);
    float4 _8252_1 = float4(outer, 1.0f / edge, share, max(mean_cosine, 0.0f));
    float4 _8252_0 = float4(-3.0f, 1.0f, 1.0f, 0.0f);
    float4 _8252 = (given_1.cone < 360.0f) ? _8252_1 : _8252_0;
    float4 beam = _8252;
    float3 param = given_1.position;
    float3 offset = fogviewer_do_offset_of(param);
    float param_1 = length(offset);
    float3 light = given_1.light * (1.0f - fogviewer_do_faded_at(param_1));
    float3 param_2 = given_1.direction;
    float3 axis = normalize(fogviewer_do_in_our_axes(param_2));
    float4 param_3 = float4(offset, given_1.radius);
    float4 param_4 = float4(axis, beam.x);
    float4 param_5 = float4(light, beam.y);
    float4 param_6 = float4(beam.zw, 1.0f, 0.0f);
    float4 param_7 = float(index).xxxx;
    float4 param_8 = 0.0f.xxxx;
    return fogviewer_do_lamp_from(param_3, param_4, param_5, param_6, param_7, param_8);
}

float2 fogviewer_do_mean_densities(Fogviewer_FogSettings settings, Fogviewer_AirPoint a, Fogviewer_AirPoint b) {
    Fogviewer_FogLayer param = settings.fog;
    float2 param_1 = float2(a.field.above, b.field.above);
    float2 param_2 = float2(a.thinning.x, b.thinning.x);
    float of_fog = settings.fog.density * fogviewer_do_mean_thinning(param, param_1, param_2);
    Fogviewer_FogLayer param_3 = settings.haze;
    float2 param_4 = float2(a.haze_above, b.haze_above);
    float2 param_5 = float2(a.thinning.y, b.thinning.y);
    float of_haze = settings.haze.density * fogviewer_do_mean_thinning(param_3, param_4, param_5);
    float _7464_1 = mad(0.25f, a.field.unevenness + b.field.unevenness, 0.5f);
    float _7464_0 = 1.0f;
    float _7464 = ((FOGVIEWER_HAS_PATTERN && fogviewer_the_PATTERN)) ? _7464_1 : _7464_0;
    float unevenness = _7464;
    return float2(((of_fog * unevenness) * 0.5f) * (a.outdoors + b.outdoors), fogviewer_the_HAZE ? of_haze : 0.0f);
}

Fogviewer_LampLeg fogviewer_do_lamp_leg(Fogviewer_FogSettings settings, Fogviewer_Lamp lamp, Fogviewer_AirPoint at_lamp, Fogviewer_AirPoint there, float3 way, float apart) {
    Fogviewer_FogSettings param = settings;
    Fogviewer_AirPoint param_1 = at_lamp;
    Fogviewer_AirPoint param_2 = there;
    float2 mean = fogviewer_do_mean_densities(param, param_1, param_2);
    float added = 0.0f;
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
            float3 param_5 = lamp.offset - volume.centre;
            float3 start = fogviewer_do_in_volume(param_4, param_5);
            Fogviewer_Volume param_6 = volume;
            float3 param_7 = way;
            float3 along = fogviewer_do_in_volume(param_6, param_7);
            float3 end = start + (along * apart);
            if (volume.box) {
                float3 _7573 = abs(end);
                _7523 = all(bool3(_7573.x < 1.0f.xxx.x, _7573.y < 1.0f.xxx.y, _7573.z < 1.0f.xxx.z));
            } else {
                _7523 = dot(end, end) < 1.0f;
            }
            bool inside = _7523;
            if (inside) {
                Fogviewer_Volume param_8 = volume;
                float3 param_9 = end;
                float param_10 = there.field.swell;
                _7524 = volume.density * fogviewer_do_filling(param_8, param_9, param_10);
            } else {
                _7524 = 0.0f;
            }
            added += _7524;
            float middle = (-dot(start, along)) / dot(along, along);
            float3 param_11 = start + (along * middle);
            float3 param_12 = along;
            float param_13 = mad(-0.5f, volume.softness, 1.0f);
            bool param_14 = volume.box;
            float2 crossed = clamp(middle.xx + fogviewer_do_chord(param_11, param_12, param_13, param_14), 0.0f.xx, apart.xx);
            fog_depth = mad(volume.density, max(crossed.y - crossed.x, 0.0f), fog_depth);
            row++;
            continue;
        } else {
            break;
        }
    }
    float of_fog = max(mad(settings.fog.density * there.thinning.x, there.outdoors, added), 0.0f) * there.field.unevenness;
    Fogviewer_LampLeg _7655 = { mad(settings.haze.density, there.thinning.y, of_fog), mad(mean.y, apart, max(fog_depth, 0.0f)) };
    return _7655;
}

float fogviewer_do_depth_from_eye(Fogviewer_FogSettings settings, Fogviewer_EyeLeg leg, Fogviewer_AirPoint there, float range) {
    float4 param = 0.0f.xxxx;
    float4 param_1 = 0.0f.xxxx;
    float4 param_2 = 0.0f.xxxx;
    float4 param_3 = 0.0f.xxxx;
    float4 param_4 = 0.0f.xxxx;
    float4 param_5 = 0.0f.xxxx;
    Fogviewer_Lamp at_eye = fogviewer_do_lamp_from(param, param_1, param_2, param_3, param_4, param_5);
    Fogviewer_FogSettings param_6 = settings;
    Fogviewer_Lamp param_7 = at_eye;
    Fogviewer_AirPoint param_8 = leg.at_eye;
    Fogviewer_AirPoint param_9 = there;
    float3 param_10 = leg.direction;
    float param_11 = max(range - settings.start_distance, 0.0f);
    return fogviewer_do_lamp_leg(param_6, param_7, param_8, param_9, param_10, param_11).depth;
}

float fogviewer_do_halo_radius(float metres, float depth) {
    return (((0.280000001f * metres) * (1.0f - fogviewer_the_lamp_anisotropy)) * depth) / mad(0.180000007f, depth, 1.0f);
}

float fogviewer_do_halo_in_fog(float range, float depth, float density) {
    float param = min(range, (1.5f * depth) / max(density, 9.99999996e-13f));
    float param_1 = depth;
    return fogviewer_do_halo_radius(param, param_1);
}

Fogviewer_Spread fogviewer_do_spread_of(Fogviewer_Lamp lamp, float depth) {
    float spot = min(2.0f * lamp.mean_cosine, 1.0f);
    float width = mad(-4.0f, max(lamp.mean_cosine * exp(0.360000014f * fogviewer_the_log_anisotropy), 0.5f), 4.0f);
    float tail = max((depth + 0.920000017f) / (depth + 1.79999995f), 1.0f - spot);
    float share = lamp.sphere_share * mad(lamp.mean_cosine * (-0.689999998f), max(-lamp.axis.y, 0.0f), 1.0f);
    Fogviewer_Spread _7765 = { width, ((share * (1.0f - tail)) * 6.0f) / width, (share * tail) * 4.0f, spot * exp(mad(0.159999996f, depth, 0.629999995f) * fogviewer_the_log_anisotropy) };
    return _7765;
}

float fogviewer_do_later_anisotropy(float depth) {
    return exp(fogviewer_the_log_anisotropy * mad(0.400000006f, depth, 1.64999998f));
}

float fogviewer_do_lobe_of(float anisotropy) {
    return (1.0f - anisotropy) / (1.0f + anisotropy);
}

float fogviewer_do_steps_for(float range, float depth) {
    return max(floor(mad(fogviewer_the_glow_steps.y * min(sqrt(25.0f / range), 1.0f), exp((-0.150000006f) * depth), 0.5f)), fogviewer_the_glow_steps.x);
}

float fogviewer_do_tangent_at(Fogviewer_Passing passing, float range) {
    float beyond = range - passing.nearest;
    float apart = length(float2(beyond, passing.miss));
    float _7815_1 = passing.miss / (apart - beyond);
    float _7815_0 = (apart + beyond) / passing.miss;
    float _7815 = (beyond < 0.0f) ? _7815_1 : _7815_0;
    return _7815;
}

float2 fogviewer_do_within_cone(Fogviewer_Lamp lamp, Fogviewer_Passing passing, float3 direction) {
    float along = dot(direction, lamp.axis);
    float across = dot(passing.aside, lamp.axis) / passing.miss;
    float cosine = lamp.outer_cosine;
    float room = mad(-cosine, cosine, mad(along, along, across * across));
    float root = across + sqrt(max(room, 0.0f));
    float _7844_1 = root / (cosine - along);
    float _7844_0 = 1.00000002e+30f;
    float _7844 = (cosine > along) ? _7844_1 : _7844_0;
    float2 found_1 = float2((cosine + along) / max(root, 9.99999968e-21f), _7844);
    bool2 _7905 = ((room > 0.0f) && (root > 0.0f)).xx;
    float2 _7845_1 = float2(0.0f, 1.00000002e+30f);
    float2 _7845_0 = float2(_7905.x ? found_1.x : 0.0f.xx.x, _7905.y ? found_1.y : 0.0f.xx.y);
    float2 _7845 = (cosine <= 0.0f) ? _7845_1 : _7845_0;
    return _7845;
}

float fogviewer_do_phase(float cosine, float anisotropy) {
    float param = cosine;
    float param_1 = anisotropy;
    return fogviewer_do_fog_phase(param, param_1) * 0.318309873f;
}

float fogviewer_do_beam_share(Fogviewer_Lamp lamp, float cosine) {
    float ramp = clamp((cosine - lamp.outer_cosine) * lamp.edge_sharpness, 0.0f, 1.0f);
    return ramp * ramp;
}

float fogviewer_do_later_orders(float depth, float left) {
    float _7662_1 = depth * mad(-depth, 0.333333343f, 0.5f);
    float _7662_0 = ((1.0f - left) / depth) - left;
    float _7662 = (depth < 0.0500000007f) ? _7662_1 : _7662_0;
    return 1.20000005f * _7662;
}

float fogviewer_do_spread_share(Fogviewer_Spread spread, float cosine) {
    float ramp = max(1.0f + ((cosine - 1.0f) / spread.cone_width), 0.0f);
    float param = cosine;
    float param_1 = spread.tail_anisotropy;
    return mad(spread.in_cone * ramp, ramp, spread.in_tail * fogviewer_do_fog_phase(param, param_1));
}

float fogviewer_do_lamplight_in_air(Fogviewer_Lamp lamp, float3 from_lamp) {
    float3 param = lamp.offset + from_lamp;
    return fogviewer_lamplight(int(lamp.shadow_row), fogviewer_do_in_their_world(param));
}

float fogviewer_do_halo_light_in_air(Fogviewer_Lamp lamp, float3 from_lamp, float jitter) {
    return 1.0f;
}

float fogviewer_do_sweep(Fogviewer_FogSettings settings, Fogviewer_Prepared own, Fogviewer_GlowRay ray, bool later, float steps) {
    Fogviewer_Lamp lamp = own.lamp;
    Fogviewer_Sighting sighting = own.sighting;
    float3 to_lamp = lamp.offset - ray.origin;
    float range = length(to_lamp);
    float depth = sighting.fog_depth + sighting.haze_depth;
    float nearest = dot(to_lamp, ray.direction);
    float blur = fogviewer_the_glow_blur;
    float _7909_1 = sighting.halo_radius;
    float _7909_0 = 0.0f;
    float _7909 = (later) ? _7909_1 : _7909_0;
    float size = length(float3(0.5f * lamp.size, blur * range, _7909));
    float3 aside = (ray.direction * nearest) - to_lamp;
    Fogviewer_Passing _7969 = { nearest, aside, sqrt(mad(size, size, dot(aside, aside)) + 9.99999997e-07f) };
    Fogviewer_Passing passing = _7969;
    Fogviewer_Passing param = passing;
    float param_1 = clamp(settings.start_distance, ray.first, ray.range);
    Fogviewer_Passing param_2 = passing;
    float param_3 = ray.range;
    float2 tangents = float2(fogviewer_do_tangent_at(param, param_1), fogviewer_do_tangent_at(param_2, param_3));
    float2 _7910;
    if (later) {
        _7910 = tangents;
    } else {
        Fogviewer_Lamp param_4 = lamp;
        Fogviewer_Passing param_5 = passing;
        float3 param_6 = ray.direction;
        _7910 = clamp(fogviewer_do_within_cone(param_4, param_5, param_6), tangents.x.xx, tangents.y.xx);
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
    float2 ends = 1.0f.xx / (tangents + lobe.xx);
    float stride = max(ends.x - ends.y, 0.0f) / max(steps, 1.0f);
    float sum = 0.0f;
    bool _8032_1 = false || (!later);
    bool _8032_0 = (FOGVIEWER_HAS_FORM && fogviewer_the_FORM);
    bool _8032 = (!(FOGVIEWER_HAS_FORM && fogviewer_the_FORM)) ? _8032_1 : _8032_0;
    bool has_edges = _8032;
    bool is_guessed = false;
    float _7912_1 = ray.jitter;
    float _7912_0 = fogviewer_the_even_jitter;
    float _7912 = (has_edges || false) ? _7912_1 : _7912_0;
    float _8042 = 0.999000013f * _7912;
    float3 _7913;
    float _7914;
    float _7915;
    float _7916;
    for (float taken = _8042; taken < ((stride > 0.0f) ? steps : 0.0f); taken += 1.0f) {
        float widened = 1.0f / max(mad(-taken, stride, ends.x), ends.y);
        float tangent = max(widened - lobe, tangents.x);
        float square = tangent * tangent;
        float scale = (0.5f * passing.miss) / tangent;
        float beyond = scale * (square - 1.0f);
        float apart = scale * (square + 1.0f);
        float along = max(nearest + beyond, 0.0f);
        float3 from_lamp = aside + (ray.direction * beyond);
        float3 way = from_lamp / apart.xxx;
        Fogviewer_FogSettings param_8 = settings;
        float3 param_9 = lamp.offset + from_lamp;
        int param_10 = later ? 1 : 2;
        Fogviewer_AirPoint there = fogviewer_do_air_point(param_8, param_9, param_10);
        if ((FOGVIEWER_HAS_VOLUMES && fogviewer_the_VOLUMES)) {
            _7913 = normalize(from_lamp + 9.99999972e-10f.xxx);
        } else {
            _7913 = way;
        }
        Fogviewer_FogSettings param_11 = settings;
        Fogviewer_Lamp param_12 = lamp;
        Fogviewer_AirPoint param_13 = own.at_lamp;
        Fogviewer_AirPoint param_14 = there;
        float3 param_15 = _7913;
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
            float3 param_33 = from_lamp;
            float param_34 = 0.370000005f * taken;
            _7916 = fogviewer_do_halo_light_in_air(param_32, param_33, param_34);
        } else {
            Fogviewer_Lamp param_35 = lamp;
            float3 param_36 = from_lamp;
            _7916 = fogviewer_do_lamplight_in_air(param_35, param_36);
        }
        sent *= _7916;
        sum += ((((leg.density * sent) * widened) * widened) / (1.0f + square));
    }
    return ((2.0f * sum) * stride) / passing.miss;
}

float3 fogviewer_do_light_past_haze(Fogviewer_FogSettings settings, Fogviewer_Prepared own) {
    return (own.lamp.light * exp((1.0f.xxx - settings.haze_tint) * min(own.sighting.haze_depth, 1.0f))) * (own.lamp.in_fog * settings.max_opacity);
}

float3 fogviewer_do_glow_of_lamps(inout Fogviewer_FogSettings settings, Fogviewer_Ray ray, float jitter) {
    float _8359_1 = 0.0f;
    float _8359_0 = settings.fog.density;
    float _8359 = (settings.surface_model) ? _8359_1 : _8359_0;
    settings.fog.density = _8359;
    Fogviewer_FogSettings param = settings;
    float3 param_1 = 0.0f.xxx;
    int param_2 = 0;
    Fogviewer_AirPoint at_eye = fogviewer_do_air_point(param, param_1, param_2);
    Fogviewer_EyeLeg _8381 = { at_eye, ray.path.direction };
    Fogviewer_GlowRay _8382 = { 0.0f.xxx, ray.path.direction, 0.0f, min(ray.path.span, 1000000.0f), jitter, _8381 };
    Fogviewer_GlowRay along = _8382;
    float3 sum = 0.0f.xxx;
    Fogviewer_FogSettings param_31;
    Fogviewer_Prepared param_32;
    Fogviewer_GlowRay param_33;
    bool param_34;
    float param_35;
    float _8360;
    for (int index = 0; index < int(fogviewer_the_now.lamp_count); index++) {
        int param_3 = index;
        Fogviewer_Lamp lamp = fogviewer_do_lamp_from_engine(param_3);
        float range = length(lamp.offset) + 9.99999997e-07f;
        Fogviewer_FogSettings param_4 = settings;
        float3 param_5 = lamp.offset;
        int param_6 = 2;
        Fogviewer_AirPoint at_lamp = fogviewer_do_air_point(param_4, param_5, param_6);
        Fogviewer_AirPoint level = at_lamp;
        level.field.unevenness = 1.0f;
        Fogviewer_EyeLeg _8410 = { at_eye, lamp.offset / range.xxx };
        Fogviewer_FogSettings param_7 = settings;
        Fogviewer_EyeLeg param_8 = _8410;
        Fogviewer_AirPoint param_9 = at_lamp;
        float param_10 = range;
        float depth = fogviewer_do_depth_from_eye(param_7, param_8, param_9, param_10);
        if (depth < 14.0f) {
            if (fogviewer_the_HAZE) {
                float3 param_11 = fogviewer_the_eye;
                float3 param_12 = fogviewer_the_eye + lamp.offset;
                Fogviewer_FogLayer param_13 = settings.haze;
                Fogviewer_FogRay param_14 = fogviewer_do_fog_ray_to(param_11, param_12);
                float param_15 = 0.0f;
                _8360 = fogviewer_do_fog_layer_depth(param_13, param_14, param_15);
            } else {
                _8360 = 0.0f;
            }
            float haze_depth = _8360;
            Fogviewer_FogSettings param_16 = settings;
            Fogviewer_Lamp param_17 = lamp;
            Fogviewer_AirPoint param_18 = level;
            Fogviewer_AirPoint param_19 = level;
            float3 param_20 = float3(0.0f, 1.0f, 0.0f);
            float param_21 = 0.0f;
            float param_22 = range;
            float param_23 = depth;
            float param_24 = fogviewer_do_lamp_leg(param_16, param_17, param_18, param_19, param_20, param_21).density;
            float halo = fogviewer_do_halo_in_fog(param_22, param_23, param_24);
            Fogviewer_Sighting _8448 = { max(depth - haze_depth, 0.0f), haze_depth, 0.0f, 1.0f, 0.0f, halo, 0.0f, 0.0f };
            Fogviewer_Sighting sighting = _8448;
            Fogviewer_Lamp param_25 = lamp;
            float param_26 = depth;
            float param_27 = depth;
            float param_28 = fogviewer_do_later_anisotropy(param_27);
            Fogviewer_Prepared _8459 = { lamp, sighting, fogviewer_do_spread_of(param_25, param_26), at_lamp, at_eye, fogviewer_do_lobe_of(param_28), 0.0f, 0.0f };
            Fogviewer_Prepared own = _8459;
            float param_29 = range;
            float param_30 = depth;
            float _8462 = fogviewer_do_steps_for(param_29, param_30);
            float glow = 0.0f;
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

FogviewerMarch fogviewer_march(FogviewerSettings given_1, float3 from, float3 end, float to_sky) {
    FogviewerSettings param = given_1;
    float3 param_1 = from;
    fogviewer_do_begin(param, param_1);
    float3 _8906;
    if (to_sky > 0.5f) {
        float3 param_2 = end;
        _8906 = fogviewer_do_in_our_axes(param_2);
    } else {
        float3 param_3 = end;
        _8906 = fogviewer_do_offset_of(param_3);
    }
    float3 way = _8906;
    float range = max(length(way), 9.99999972e-10f);
    float3 param_4 = way / range.xxx;
    float param_5 = (to_sky > 0.5f) ? 0.0f : range;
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
        float3 _8951 = fogviewer_do_glow_of_lamps(param_15, param_16, param_17);
        air.scattered += _8951;
    }
    FogviewerMarch _8967 = { air.transmittance, air.scattered * fogviewer_the_now.exposure, marched.fog_depth, marched.fog_span };
    return _8967;
}
