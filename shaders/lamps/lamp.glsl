// One lamp, as render/lamp_table.py writes it, and the shape of its beam.

uniform sampler2D lamp_table; // a column for each lamp

struct Lamp {
    vec3 offset;           // m from the eye
    float size;            // m: its radius
    vec3 axis;
    float outer_cosine;    // of the cone's half angle; under -1 if it shines all round
    vec3 light;            // candelas, in the picture's units
    float edge_sharpness;  // one over the span of cosines in which its beam fades
    float sphere_share;    // of the light that it would give if it shone all round
    float mean_cosine;     // of its light's directions, from the axis
    float in_fog;
    float reach;           // m past which it lights no surface
    vec3 beam_right;       // across its narrow shadow map, which spans from -1 to 1 a metre along the axis
    float shadow_row;      // the first of its maps' rows
    vec3 beam_up;
    float shadow_strength; // It falls to 0 before the lamp gives up its maps.
};

const int LAMP_ROWS = 6;

Lamp lamp_from(vec4 a, vec4 b, vec4 c, vec4 d, vec4 e, vec4 f) {
    return Lamp(a.xyz, a.w, b.xyz, b.w, c.rgb, c.w, d.x, d.y, d.z, d.w, e.xyz, e.w, f.xyz, f.w);
}

vec4 lamp_row(int index, int row) {
    return texelFetch(lamp_table, ivec2(index, row), 0);
}

Lamp lamp_number(int index) {
    return lamp_from(lamp_row(index, 0), lamp_row(index, 1), lamp_row(index, 2), lamp_row(index, 3), lamp_row(index, 4), lamp_row(index, 5));
}

// The share of its intensity that it sends at an angle to its axis. It is glTF's curve.
float beam_share(Lamp lamp, float cosine) {
    float ramp = clamp((cosine - lamp.outer_cosine) * lamp.edge_sharpness, 0.0, 1.0);
    return ramp * ramp;
}

// What measure.frag finds out about a lamp and the air between it and the eye.
struct Sighting {
    float fog_depth;     // optical, like the next
    float haze_depth;
    float above;         // the Field at the lamp
    float unevenness;
    float glow_angle;    // radians from the lamp, past which its glow is too faint to draw
    float halo_radius;   // m; light that was scattered many times seems to come from a lamp of this size
    float far_share;     // of that halo, which the far field draws
    float surface_reach; // m
};

Sighting sighting_from(vec4 a, vec4 b) {
    return Sighting(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
}
