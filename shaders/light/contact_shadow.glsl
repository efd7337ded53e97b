// The shade of small things on the ground near the eye. See render/contact_shadow.py.
// Switches: CONTACT_SHADOWS
#include "camera/hit.glsl"

struct Contact {
    vec2 eye; // texture coordinates under the eye
    float per_metre;
    float reach; // m. They fade over the last third of that.
};

uniform Contact contact;
uniform sampler2D contact_map; // sums of the pools' darkness

// The shares of all light, and then of the sun's beam, that they leave to the ground.
vec2 light_past_contacts(Hit hit) {
    vec2 shade = textureLod(contact_map, contact.eye + contact.per_metre * hit.offset.xz, 0.0).rg;
    shade *= clamp(3.0 - 3.0 * hit.range / contact.reach, 0.0, 1.0);
    return vec2(1.0 / (1.0 + shade.x * (1.5 + 2.0 * shade.x)), 1.0 - shade.y);
}
