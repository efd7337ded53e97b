// A tree's mesh from the side or from above, which becomes the impostor of farther trees.
// Switches: FROM_ABOVE
uniform sampler2D foliage_map;

in vec3 normal;
in vec2 uv;
in float open_sky;
layout(location = 0) out vec4 albedo_layer;
layout(location = 1) out vec4 normal_layer;

void main() {
    vec4 texel = texture(foliage_map, uv, -1.0);
    if (texel.a < 0.3) {
        discard;
    }
    albedo_layer = vec4(texel.rgb, 1.0);
    normal_layer = vec4(FROM_ABOVE ? normalize(normal).xz : normalize(normal).xy, open_sky, 1.0);
}
