// Near a file's land, its surroundings are pulled so that they fold at its very edge, whatever its outline.
#include "terrain/surroundings.glsl"

// The share of the sun; the pull east and south; and from 0 to 1, how far it is from the land. See terrain/surroundings.py.
uniform sampler2D around_map;

vec4 around_texel(vec3 offset) {
    return textureLod(around_map, place_in_surroundings(offset), 0.0);
}

Folded folded_at_edge(vec3 offset, vec4 texel) {
    Folded in_file = folded(offset);
    in_file.offset.xz += (2.0 * texel.yz - 1.0) * fold.most_pull;
    // Slopes turn round gradually, or a low sun would rule a line along the edge.
    in_file.lean = mix(vec2(1.0), in_file.lean, min(3.5 * texel.w, 1.0));
    return in_file;
}
