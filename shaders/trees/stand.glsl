// The trees of terrain/woods.py, each as a cone or an ellipsoid, found from two textures.
// Switches: ROAD
#include "terrain/ground.glsl"
#include "terrain/map.glsl"
#include "terrain/road_place.glsl"

struct Stand {
    vec2 eye; // texels of the tile under the eye
    float thickness;
};

uniform Stand stand;
uniform sampler2D woods_map; // how fully it is stocked, how tall its trees grow, and the share of broadleaves
uniform sampler2D tree_map;  // the way to the nearest trunk, that tree's rank, and a random number

const float TALLEST = 32.0, TREE_SPACING = 5.5, TREE_TEXEL = TREE_SPACING / 4.0, TRUNK_VERGE = 4.0; // m

// The ground's height from the eye, and then what woods_map has there.
vec4 site_at(vec3 offset) {
    float height = land_under(offset, ground.plain - TALLEST);
    vec3 woods = textureLod(woods_map, map_place(offset), 0.0).xyz;
    return vec4(height - eye.y, height > ground.water + 1.0 ? woods.x * stand.thickness : 0.0, woods.yz);
}

struct Tree {
    vec3 foot;    // an offset
    float height; // m; 0 if it found no room
    float random;
    bool is_broadleaf;
};

// The one whose crown is highest over a point. One that is `large` on the screen reads the woods at its own trunk, or at
// their edge only some of the rays through it would find it there.
Tree tree_near(vec3 offset, vec4 site, bool large) {
    vec2 place = floor(stand.eye + offset.xz / TREE_TEXEL);
    vec4 texel = texelFetch(tree_map, ivec2(place) & 1023, 0);
    vec2 trunk = (place + 0.5 - stand.eye) * TREE_TEXEL + (texel.xy - 0.5) * (4.0 * TREE_SPACING);
    if (large) {
        vec3 woods = textureLod(woods_map, map_place(vec3(trunk.x, 0.0, trunk.y)), 0.0).xyz;
        site.yzw = vec3(site.x + eye.y > ground.water + 1.0 ? woods.x * stand.thickness : 0.0, woods.yz);
    }
    float crowding = texel.z / max(site.y, 1e-6), cube = crowding * crowding * crowding;
    bool is_broadleaf = texel.w < site.w, stands = crowding < 1.0 && (!ROAD || outside_road(place_on_road(trunk)) > TRUNK_VERGE);
    float height = TALLEST * (1.0 - 0.48 * crowding - 0.32 * cube * cube) * site.z * (is_broadleaf ? 0.8 : 1.0);
    return Tree(vec3(trunk.x, site.x, trunk.y), stands ? height : 0.0, fract(61.0 * texel.w), is_broadleaf);
}

// A crown's squared radius is x times the squared height above y, plus z. All are in heights of its tree.
vec3 crown_shape(bool is_broadleaf) {
    return is_broadleaf ? vec3(-0.68, 0.64, 0.085) : vec3(0.05, 1.0, 0.0);
}

// Round 0: how far boughs reach out of a crown's outline, where a ray passes its trunk. `start` is in heights of the tree.
float boughs_at(Tree tree, vec3 start, vec3 direction) {
    float up = start.y - dot(start.xz, direction.xz) * direction.y / (1.01 - direction.y * direction.y);
    float aside = start.x * direction.z - start.z * direction.x;
    vec2 waves = fract(up * vec2(12.0, 4.7) + aside * vec2(tree.is_broadleaf ? 9.0 : 3.0, -7.0) + tree.random * vec2(17.0, 31.0));
    return 0.5 - 0.5 * waves.x - abs(waves.y - 0.5);
}

// How far from a point, along a direction, a ray enters a crown; or 1e9. Twigs fray its edge by `dither`, from 0 to 1.
float range_to_crown(Tree tree, vec3 from, vec3 direction, float dither, bool large) {
    vec3 shape = crown_shape(tree.is_broadleaf), start = (from - tree.foot) / max(tree.height, 1e-3) - vec3(0.0, shape.y, 0.0);
    shape.xz *= large ? (0.8 + 0.4 * dither) * (1.0 + 1.9 * boughs_at(tree, start, direction)) : 0.55 + 0.9 * dither;
    vec3 weights = vec3(1.0, -shape.x, 1.0);
    float a = dot(direction * weights, direction), b = dot(start * weights, direction), c = dot(start * weights, start) - shape.z;
    float square = b * b - a * c, along = (-b - sqrt(max(square, 0.0))) / a, up = start.y + shape.y + along * direction.y;
    return square > 0.0 && up > 0.12 && up < 1.0 && tree.height > 0.0 ? along * tree.height : 1e9;
}

bool is_in_crown(Tree tree, vec3 offset) {
    vec3 shape = crown_shape(tree.is_broadleaf), place = (offset - tree.foot) / max(tree.height, 1e-3);
    return place.y < 1.0 && dot(place.xz, place.xz) < shape.x * (place.y - shape.y) * (place.y - shape.y) + shape.z;
}
