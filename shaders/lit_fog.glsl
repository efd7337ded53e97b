// Fog lit by a sun and a sky, with multiple scattering, in closed form. docs/lit-fog.md derives it.
//
// Depths here are scaled: light that is barely turned counts as not scattered at all. A depth of 0 is the top of the fog.
// Exports copy this file, so it keeps to what export/translate.py can translate.
#include "fog.glsl"

const float FOG_GROUND_ALBEDO = 0.15;

// Light that has been scattered many times. Its mean over all directions falls in a straight line with depth.
struct Diffuse {
    vec3 level;
    vec3 flow;   // how much more of it goes down than up
    vec3 ground; // the radiance of the level ground under the fog
};

struct FogLight {
    vec3 sun;           // what white ground sends back when it faces the sun
    vec3 sky;           // and when it is open to the whole sky
    vec3 direction;     // toward the sun
    float sun_height;   // the sine of its elevation, kept above 0
    float anisotropy;   // of sunlight's first scattering
    float scale;        // from optical depth to scaled depth
    float forwardness;  // the anisotropy that scaling leaves
    vec3 at_start;      // the depth where rays start; negative above a fog that has no top
    vec3 at_ground;
    vec3 sun_at_start;  // the shares of the sun's beam that are left at those depths
    vec3 sun_at_ground;
    Diffuse diffuse;
    Diffuse of_sun;     // the part of that which came from the sun
};

Diffuse fog_diffuse(FogLight light, vec3 sky) {
    float height = light.sun_height;
    vec3 beam = height * light.sun;
    vec3 column = (1.0 - light.forwardness) * light.at_ground;
    vec3 entering = 0.25 * beam * (2.0 + 3.0 * height + (2.0 - 3.0 * height) * light.sun_at_ground) + sky;
    Diffuse diffuse;
    diffuse.flow = entering / (4.0 / (3.0 * (1.0 - FOG_GROUND_ALBEDO)) + column);
    diffuse.level = (0.75 * height + 0.5) * beam + sky - diffuse.flow * (2.0 / 3.0);
    vec3 falling = diffuse.level + diffuse.flow * (2.0 / 3.0 - column) + (0.5 - 0.75 * height) * beam * light.sun_at_ground;
    diffuse.ground = FOG_GROUND_ALBEDO * falling;
    return diffuse;
}

// The light in a layer that is deeper by so much. scene/fog_light.py solves the usual one, once for a frame.
FogLight fog_light_deepened(FogLight light, float depth) {
    light.at_ground += depth;
    light.sun_at_ground *= exp(-depth / light.sun_height);
    light.diffuse = fog_diffuse(light, light.sky);
    light.of_sun = fog_diffuse(light, vec3(0.0));
    return light;
}

// Henyey and Greenstein's phase function, times pi.
float fog_phase(float cosine, float anisotropy) {
    float spread = inversesqrt(1.0 + anisotropy * (anisotropy - 2.0 * cosine));
    return 0.25 * (1.0 - anisotropy * anisotropy) * spread * spread * spread;
}

// The depth at the end of a ray, from the optical depth along it.
vec3 fog_depth_at_end(FogLight light, float climb, vec3 optical_depth) {
    return clamp(light.at_start - climb * light.scale * optical_depth, vec3(0.0), light.at_ground);
}

vec3 fog_sun_left(FogLight light, vec3 depth) {
    return exp(depth * (-1.0 / light.sun_height));
}

// What white matt ground sends back of the diffuse light, if its normal has this upward part.
vec3 fog_ambient(FogLight light, vec3 depth, float up) {
    float beam = light.sun_height * (0.75 * light.sun_height + 0.5 * up);
    vec3 line = light.diffuse.level + light.diffuse.flow * (up * (2.0 / 3.0) - (1.0 - light.forwardness) * depth);
    return max(line - beam * light.sun * fog_sun_left(light, depth), vec3(0.0));
}

// The sky as fog blurs it: each colour is added where it says.
struct SoftSky {
    vec3 everywhere;
    vec3 low;
    vec3 sunward;
    vec2 sun_bearing;
    float dip; // how far below the horizon the ground is half lost in the clear air
};

vec3 fog_soft_sky(SoftSky sky, vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float sunward = 0.5 + 0.5 * dot(direction.xz, sky.sun_bearing);
    low *= low * low;
    sunward *= sunward;
    return sky.everywhere + low * low * (sky.low + sunward * sunward * sky.sunward);
}

// How much of what lies past all the fog, in some direction, is sky and not ground.
float fog_skyward(SoftSky sky, vec3 direction) {
    float down = min(direction.y, 0.0) / sky.dip;
    return 1.0 / (1.0 + down * down);
}

// A layer's optical depth straight up from one height to another. It is negative going down.
float fog_depth_upward(FogLayer layer, float first, float last) {
    return sign(last - first) * fog_layer_depth(layer, fog_ray_to(vec3(0.0, first, 0.0), vec3(0.0, last, 0.0)), 0.0);
}

struct Scattered {
    vec3 light;
    vec3 glow; // the part of it that is the sun's beam, turned once
};

// What a ray would end on if nothing stood in its way, and how the land's shadows fall on it.
struct Surroundings {
    vec3 sky;      // blurred
    float skyward; // the share of that sky, and not the ground, in what lies past the fog
    float beam;    // the shares of the sun's beam, and of its diffuse light, that shadows leave
    float diffuse;
};

// The light that the fog adds along a ray: all that an unblocked ray would bring, less what is left of all that one
// from its end would. `rise` is the sine of its angle to the layer, which for a level one is its direction's y.
Scattered fog_scattered(FogLight light, FogRay ray, float rise, vec3 optical_depth, Surroundings around) {
    vec3 direction = ray.direction;
    float sun_height = light.sun_height;
    bool up = rise > 0.0;
    float climb = up ? max(rise, 1e-6) : min(rise, -1e-6);
    climb = abs(climb - sun_height) < 0.002 * sun_height ? 1.002 * sun_height : climb; // A pole there cancels out.

    vec3 start = max(light.at_start, vec3(0.0));
    vec3 end = fog_depth_at_end(light, climb, optical_depth);
    vec3 way_out = up ? vec3(0.0) : light.at_ground;
    vec3 length_out = (start - way_out) / climb;
    vec3 clear = exp(-optical_depth);
    vec3 unturned = exp(-min(light.scale * optical_depth, length_out)); // or barely turned
    // Barely turned light has the mean colour of what it came from. For a near thing that is land, but the outline of a
    // far one is blurred away, so that it fades as the transmittance says.
    float far = (1.0 - clear.g) * (1.0 - clear.g);
    far = ray.span < FOG_FAR ? far * far : 1.0;
    vec3 blocked = mix(unturned, clear, far);

    // Each kind of light is weighed by its value at the start, less what is left of its value at the end.
    vec3 of_way_out = (unturned - blocked) * exp((way_out - end) / climb);
    vec3 of_constant = 1.0 - blocked - of_way_out;
    vec3 of_depth = start - blocked * end - of_way_out * way_out;
    vec3 of_beam = light.sun_at_start - blocked * fog_sun_left(light, end);
    vec3 sun_at_way_out = up ? vec3(1.0) : light.sun_at_ground;
    of_beam = (of_beam - of_way_out * sun_at_way_out) * (sun_height / (sun_height - climb));

    // The more often light has been barely turned on its way, the wider the halo that it makes.
    float first = start.g / sun_height;
    vec2 last = vec2(end.g / sun_height + (start.g - end.g) / climb, way_out.g / sun_height + length_out.g);
    vec2 apart = min(abs(last - first), vec2(100.0));
    vec2 mean = min(last, vec2(first)) + apart / (1.0 + sqrt(1.0 + apart * apart));
    float turns = mix(mean.x, mean.y, far) * (1.0 / light.scale - 1.0);
    float cosine = dot(direction, light.direction);
    float wide = fog_phase(cosine, exp(log(max(light.anisotropy, 1e-6)) * (1.0 + 2.0 * turns)));
    float narrow = fog_phase(cosine, light.anisotropy);
    float shoulder = fog_phase(0.5, light.anisotropy);
    float excess = narrow * narrow / (wide * wide + shoulder * shoulder);
    float phase = narrow * inversesqrt(1.0 + excess * turns / (turns + 0.5));
    phase += light.scale * turns / (5.0 + 20.0 * turns) * (1.0 + cosine) * (1.0 + cosine); // Some spills to the sides.

    float shaded = 1.0 - around.diffuse;
    vec3 level = light.diffuse.level - shaded * light.of_sun.level;
    vec3 flow = light.diffuse.flow - shaded * light.of_sun.flow;
    vec3 ground = light.diffuse.ground - shaded * light.of_sun.ground;
    vec3 sunlight = light.sun * of_beam;
    vec3 many = (level + climb * flow) * of_constant - (1.0 - light.forwardness) * flow * of_depth;
    many += mix(ground, around.sky, around.skyward) * of_way_out + ground * (blocked - clear);
    many -= around.diffuse * 0.75 * sun_height * (sun_height + light.forwardness * climb) * sunlight;
    Scattered found;
    found.glow = max(around.beam * phase / light.scale * sunlight, vec3(0.0));
    found.light = max(many + found.glow, vec3(0.0));
    return found;
}
