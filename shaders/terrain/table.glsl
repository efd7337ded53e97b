// With no fog round it, a file's land stands like a relief model on a table, and shades that.
// Switches: TABLE
#include "light/sunlight.glsl"

struct Table {
    float below;   // m under the eye
    float contact; // how dark it is at the foot of the cut faces
    float shadow;
};

uniform Table table;

// The share of the backdrop's light that is left.
float table_shade(vec3 direction) {
    if (!TABLE || direction.y > -1e-4) {
        return 1.0;
    }
    vec3 offset = direction * (table.below / -direction.y);
    vec2 outside = max(abs(map_place(offset) - 0.5) - 0.5, 0.0) / map.per_metre;
    float apart = length(outside) * sqrt(map.per_metre.x * map.per_metre.y); // in widths of the land
    float sun = sunlight_past_land(offset, 0.12 * length(outside) * land_shadow.sun_slope + land_shadow.penumbra);
    float contact = 0.6 / (1.0 + 90.0 * apart) + 0.4 / (1.0 + 150.0 * apart * apart);
    return (1.0 - table.contact * contact) * (1.0 - table.shadow * (1.0 - sun) / (1.0 + 2.0 * apart));
}
