// A tree's shape from the side, for farther trees to show.
uniform sampler2D foliage_map;

in vec3 normal;
in vec3 rest;
layout(location = 0) out vec4 albedo_layer;
layout(location = 1) out vec4 normal_layer;

void main() {
    vec4 texel = texture(foliage_map, rest.xy, -1.0);
    if (texel.a < 0.3) {
        discard;
    }
    albedo_layer = vec4(texel.rgb, 1.0);
    normal_layer = vec4(normalize(normal).xy, rest.z, 1.0);
}
