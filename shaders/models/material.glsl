// Switches: TEXTURED CUT_OUT

uniform vec4 base_color;
uniform float cutoff;
uniform sampler2D base_map;

in vec3 normal;
in vec2 uv;
in vec4 tint;

// It discards what is cut out.
vec3 albedo_here() {
    vec4 color = base_color * tint * (TEXTURED ? texture(base_map, uv) : vec4(1.0));
    if (CUT_OUT && color.a < cutoff) {
        discard;
    }
    return clamp(color.rgb, 0.0, 1.0);
}
