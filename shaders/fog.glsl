// Distance-plus-altitude fog in closed form. Lengths are in metres, Y is up, and colours are in linear light.

// Extinction at height y is density * exp(-falloff * (y - base_height)).
struct FogLayer {
    float density;            // 1/m, at the base height
    float falloff;            // 1/m; 0 is plain distance fog
    float base_height;        // m
    bool constant_below_base; // true gives a sea of fog
};

struct FogSettings {
    FogLayer fog;
    FogLayer haze;
    vec3 haze_tint;       // the haze's extinction in each channel, relative to green
    bool surface_model;   // the fog layer reads only the surface's height
    float start_distance; // m of clear air in front of the eye
    float max_opacity;    // 0 to 1
    vec3 color;           // of anything fully fogged, away from the sun
    vec3 glow_color;      // added when looking straight at the sun
    float glow_exponent;  // higher is tighter
    vec3 sun_direction;   // unit vector toward the sun
};

struct FogRay {
    vec3 direction;   // unit vector away from the eye
    float span;       // m
    float eye_height; // m
    float end_height; // m
};

// The length of a ray to the sky: endless in effect, yet safe from overflow.
const float FOG_FAR = 1e18;

FogRay fog_ray_to(vec3 eye, vec3 place) {
    FogRay ray;
    ray.span = length(place - eye);
    ray.direction = (place - eye) / max(ray.span, 1e-20);
    ray.eye_height = eye.y;
    ray.end_height = place.y;
    return ray;
}

FogRay fog_ray_to_sky(vec3 eye, vec3 direction) {
    FogRay ray;
    ray.span = FOG_FAR;
    ray.direction = direction;
    ray.eye_height = eye.y;
    // A level ray never leaves the fog, so tip it down.
    float climb = direction.y;
    if (climb <= 0.0) {
        climb = climb - 1e-9;
    }
    ray.end_height = eye.y + climb * FOG_FAR;
    return ray;
}

// Extinction in 1/m, some metres above a layer's base. The cap keeps sums finite far below it.
float fog_extinction(FogLayer layer, float above_base) {
    return layer.density * exp(min(-layer.falloff * above_base, 40.0));
}

// The mean of exp(-t) from 0 to x. Near 0 the exact form cancels, so a series takes over.
float fog_mean_decay(float x) {
    float small = min(x, 0.1);
    float mean = 1.0 - small * (0.5 - small * (0.16666667 - small * 0.04083));
    if (x > 0.1) {
        mean = (1.0 - exp(-x)) / x;
    }
    return mean;
}

// Optical depth of one layer along a ray, leaving out the start distance.
float fog_layer_depth(FogLayer layer, FogRay ray, float start) {
    float span = max(ray.span - start, 0.0);
    float first = ray.eye_height - layer.base_height + ray.direction.y * start;
    float last = ray.end_height - layer.base_height;
    // Integrate from the lower end, where the fog is densest. From the upper end this is
    // an underflow times an overflow once falloff * rise passes 88.
    float lower = min(first, last);
    float rise = abs(last - first);
    float below = 0.0; // the share of the ray that lies in constant fog
    float above = 1.0;
    if (layer.constant_below_base && lower < 0.0) {
        float upper = max(max(first, last), 0.0);
        below = -lower / (upper - lower);
        above = upper / (upper - lower);
        lower = 0.0;
        rise = upper;
    }
    return span * fog_extinction(layer, lower) * (below + above * fog_mean_decay(layer.falloff * rise));
}

// Surface height fog, as the optical depth that would hide as much.
float fog_surface_depth(FogLayer layer, FogRay ray) {
    float hidden = exp(-layer.falloff * max(ray.end_height - layer.base_height, 0.0));
    if (ray.span >= FOG_FAR && ray.direction.y > 0.0) {
        hidden = 0.0;
    }
    return -log(max(1.0 - hidden, 1e-30));
}

vec3 fog_optical_depth(FogSettings settings, FogRay ray) {
    float depth = 0.0;
    if (settings.surface_model) {
        depth = fog_surface_depth(settings.fog, ray);
    } else {
        depth = fog_layer_depth(settings.fog, ray, settings.start_distance);
    }
    return vec3(depth) + settings.haze_tint * fog_layer_depth(settings.haze, ray, settings.start_distance);
}

// The share of the light from the ray's end that reaches the eye.
vec3 fog_transmittance(FogSettings settings, FogRay ray) {
    return max(exp(-fog_optical_depth(settings, ray)), vec3(1.0 - settings.max_opacity));
}

vec3 fog_glow(FogSettings settings, vec3 direction) {
    float toward_sun = clamp(dot(direction, settings.sun_direction), 1e-30, 1.0);
    return settings.glow_color * pow(toward_sun, settings.glow_exponent);
}

// The colour of the fog itself, in one direction.
vec3 fog_airlight(FogSettings settings, vec3 direction) {
    return settings.color + fog_glow(settings, direction);
}

vec3 fog_blend(FogSettings settings, FogRay ray, vec3 color) {
    return mix(fog_airlight(settings, ray.direction), color, fog_transmittance(settings, ray));
}
