// Far trees are not drawn one by one. A ray steps through the woods, and is tested against the trees that it passes.
#include "light/surface.glsl"
#include "trees/color.glsl"
#include "trees/stand.glsl"

const int TREES_PER_STEP = 4;
const float OPEN_STEP = 0.15; // what a step through the open counts for, where crowns are large and steps are short

// How far a ray can go from so many metres above the treetops, before any usual slope could bring them up to it.
float safe_step(float above, vec3 direction) {
    return above / (0.8 * length(direction.xz) + max(-direction.y, 0.0));
}

// The length of a ray's next step from a site, and the site where it ends. `spent` is the share of its steps that it has taken.
float step_from(vec4 site, vec3 point, vec3 direction, float range, float spent, out vec4 next) {
    // Steps are a few pixels long, and lengthen for a ray that skims the treetops.
    float least = max(13.0, range * (min(7.0 * exp2(log2_pixel_angle), 0.011) + 0.03 * spent * spent));
    float over = point.y - site.x, stride = max(least, safe_step(over - TALLEST, direction));
    next = site_at(point + direction * stride);
    // A steeper slope cuts the stride short where it comes down to the treetops, and no step goes far underground.
    float per_metre_down = stride / max(next.x - site.x - direction.y * stride, 1e-3);
    float step = min(clamp((over - TALLEST) * per_metre_down, least, stride), max((over + 1.0) * per_metre_down, 13.0));
    next = mix(site, next, step / stride);
    return step;
}

// Whether a point is over the tallest trees that grow at a site, or over a glade.
bool is_in_the_open(vec4 site, float height) {
    return height - site.x > (site.y > 0.0 ? TALLEST * site.z : 0.0);
}

// How far along a ray the first crown is, between two ranges; 0 if there is none. `dither` is from 0 to 1.
// A software renderer runs a loop's body once too often unless its test comes last.
float range_to_tree(vec3 origin, vec3 direction, float from, float until, int most_steps, float dither, bool large, out Tree found) {
    float range = from, first = 1e9, step = 0.0;
    found = Tree(vec3(0.0), 1.0, 0.0, false);
    if (from >= until) {
        return 0.0;
    }
    float spent = 0.0, per_step = 1.0 / float(most_steps);
    vec4 site, next = site_at(origin + direction * range);
    do {
        bool meets_nothing;
        do { // Steps through the open test no trees, and are far cheaper.
            range += step;
            site = next;
            vec3 point = origin + direction * range;
            step = step_from(site, point, direction, range, spent, next);
            meets_nothing = is_in_the_open(site, point.y) && is_in_the_open(next, point.y + direction.y * step);
            spent += large && meets_nothing ? OPEN_STEP * per_step : per_step;
        } while (meets_nothing && spent < 1.0 && range + step < until);
        for (int index = 0; index < TREES_PER_STEP; index++) {
            float share = (float(index) + dither) / float(TREES_PER_STEP), at = range + share * step;
            vec3 point = origin + direction * at;
            Tree tree = tree_near(point, mix(site, next, share), large);
            float entry = at + range_to_crown(tree, point, direction, fract(7.0 * dither), large);
            if (entry < min(first, until) && entry > from) {
                first = entry;
                found = tree;
            }
        }
    } while (spent < 1.0 && range + step < until && first > 1e8 && origin.y + direction.y * (range + step) >= next.x);
    return first < 1e8 ? first : 0.0;
}

// The mean of its mesh, with boughs that catch the light and gaps that do not.
Surface crown_at(Tree tree, vec3 offset) {
    vec3 place = (offset - tree.foot) / tree.height, shape = crown_shape(tree.is_broadleaf);
    vec3 outward = normalize(vec3(place.x, shape.x * (shape.y - place.y) + 1e-4, place.z));
    vec3 cell = place * (tree.is_broadleaf ? vec3(9.0) : vec3(13.0, 17.0, 13.0)) + 40.0 * tree.random;
    vec3 bough = abs(fract(cell + abs(fract(0.7 * cell.yzx) - 0.5) * 2.0) - 0.5) - 0.25;
    vec3 albedo = (tree.is_broadleaf ? BROADLEAF_ALBEDO : CONIFER_ALBEDO) * (1.0 + dot(bough, vec3(1.2)));
    return Surface(tinted(albedo, tree.random), normalize(outward + vec3(0.0, 0.45, 0.0) + 1.3 * bough), crown_open_sky(place.y), ABOVE_GROUND);
}
