// How the land's shadow falls on a surface.
const int ON_GROUND = 0, ABOVE_GROUND = 1, CUT_FACE = 2, ON_WATER = 3;
const int UNLIT = 4; // It is above the ground, and its albedo is its light.
const int ON_ROAD = 5; // It is on the ground, and wet.
const int AROUND = 6;  // It is ground that is invented, round a file's own.

// The wetter a road is, the darker and the smoother.
const float WET_ASPHALT = 0.022, DRY_ASPHALT = 0.055; // albedos

float road_roughness(vec3 albedo) {
    return mix(0.07, 0.26, clamp((albedo.g - WET_ASPHALT) / (DRY_ASPHALT - WET_ASPHALT), 0.0, 1.0));
}

const float BOUNCED_SUN = 0.06; // the share of sunlight that comes back from whatever hides the sky

// A drawable that gives out light of its own defines EMISSION, after including this.

// A point that is ready to be lit: what the G-buffer holds, besides its distance.
struct Surface {
    vec3 albedo;
    vec3 normal;
    float open_sky; // the share of the sky that it sees
    int standing;
};

// The later passes keep only this of a surface. Mist needs to know whether a ray ends on the ground.
float signed_range(Surface surface, float range) {
    return surface.standing == ABOVE_GROUND || surface.standing == UNLIT ? -range : range;
}

vec4 albedo_layer_of(Surface surface) {
    return vec4(surface.albedo, surface.open_sky + 2.0 * float(surface.standing));
}

float open_sky_in(vec4 albedo_layer) {
    return albedo_layer.a - 2.0 * floor(0.5 * albedo_layer.a);
}

Surface surface_from_layers(vec4 albedo_layer, vec4 normal_layer) {
    return Surface(albedo_layer.rgb, normal_layer.xyz, open_sky_in(albedo_layer), int(0.5 * albedo_layer.a));
}
