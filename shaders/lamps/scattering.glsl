// How fog spreads a lamp's light. docs/lamps.md gives the method, and how its constants were fitted.
#include "lamps/lamp.glsl"
#include "lit_fog.glsl"

uniform float lamp_anisotropy;
uniform float log_anisotropy;

const float PI = 3.14159265;

// Henyey and Greenstein's phase function.
float phase(float cosine, float anisotropy) {
    return fog_phase(cosine, anisotropy) / PI;
}

// Every order of scattering after the first, along a path of this optical depth, given exp(-depth).
float later_orders(float depth, float left) {
    return 1.2 * (depth < 0.05 ? depth * (0.5 - depth / 3.0) : (1.0 - left) / depth - left);
}

// The anisotropy that those orders have together.
float later_anisotropy(float depth) {
    return exp(log_anisotropy * (1.65 + 0.4 * depth));
}

// For a lamp so many metres deep in fog, and of this optical depth.
float halo_radius(float metres, float depth) {
    return 0.28 * metres * (1.0 - lamp_anisotropy) * depth / (1.0 + 0.18 * depth);
}

// From outside the fog, only the stretch that is within it widens the halo. `density` is that at the lamp.
float halo_in_fog(float range, float depth, float density) {
    return halo_radius(min(range, 1.5 * depth / max(density, 1e-12)), depth);
}

// The tangent of half the angle within which a phase function's forward lobe lies.
float lobe_of(float anisotropy) {
    return (1.0 - anisotropy) / (1.0 + anisotropy);
}

// A beam once the fog has turned its light: a wider cone, and a tail that goes all round.
struct Spread {
    float cone_width; // in cosines
    float in_cone;    // These two weigh the parts.
    float in_tail;
    float tail_anisotropy;
};

Spread spread_of(Lamp lamp, float depth) {
    float spot = min(2.0 * lamp.mean_cosine, 1.0);
    float width = 4.0 - 4.0 * max(lamp.mean_cosine * exp(0.36 * log_anisotropy), 0.5);
    float tail = max((depth + 0.92) / (depth + 1.8), 1.0 - spot);
    // The ground takes much of a beam that points down before the fog can turn it.
    float share = lamp.sphere_share * (1.0 - 0.69 * lamp.mean_cosine * max(-lamp.axis.y, 0.0));
    return Spread(width, share * (1.0 - tail) * 6.0 / width, share * tail * 4.0, spot * exp((0.63 + 0.16 * depth) * log_anisotropy));
}

// Like beam_share. It is 1 for a lamp that shines all round.
float spread_share(Spread spread, float cosine) {
    float ramp = max(1.0 + (cosine - 1.0) / spread.cone_width, 0.0);
    return spread.in_cone * ramp * ramp + spread.in_tail * fog_phase(cosine, spread.tail_anisotropy);
}
