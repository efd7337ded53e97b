// Local banks and clearings. A set of them is a bit for each.
#include "form/volume_table.glsl"

// Takes the first of a set out of it.
int pop_first(inout uint volumes) {
    uint bit = volumes & (0u - volumes);
    volumes ^= bit;
    return max((floatBitsToInt(float(bit)) >> 23) - 127, 0);
}

// Those that a ray has still to do with.
struct VolumeSet {
    uint all;
    uint entered;
    float entry; // m along the ray to the next that it enters. Until then, the rest need no look.
};

// Those whose bounding balls a ray meets.
VolumeSet volumes_near(vec3 origin, vec3 direction, float span) {
    uint found = 0u;
    for (int row = 0; row < int(volume_count); row++) {
        vec4 ball = volume_ball(row);
        vec3 apart = ball.xyz - origin;
        apart -= direction * clamp(dot(apart, direction), 0.0, span);
        found |= dot(apart, apart) < ball.w ? 1u << row : 0u;
    }
    return VolumeSet(found, 0u, 0.0);
}

// What volumes do at one place along a ray.
struct Crossing {
    float behind; // 1/m that they add just before it, and just after
    float ahead;
    float face;   // m along the ray to the next face of one, or of its even core
    float segment;  // m: the shortest of the stretches between faces that this place is in
    bool on_face;
    float looked_at; // how many volumes that took
};

Crossing crossing_at(inout VolumeSet volumes, vec3 origin, vec3 direction, float range, float swell) {
    Crossing found = Crossing(0.0, 0.0, 1e30, 1e30, false, 0.0);
    uint left = range < volumes.entry ? volumes.entered : volumes.all;
    volumes.entry = range < volumes.entry ? volumes.entry : 1e30;
    while (left != 0u) {
        int row = pop_first(left);
        Volume volume = volume_number(row);
        found.looked_at += 1.0;
        vec3 way = in_volume(volume, direction);
        float middle = dot(in_volume(volume, volume.centre - origin), way) / dot(way, way);
        vec3 nearest = in_volume(volume, origin + middle * direction - volume.centre);
        vec2 whole = middle + chord(nearest, way, 1.0, volume.box);
        vec2 core = middle + chord(nearest, way, 1.0 - volume.softness, volume.box);
        core = core.x < core.y ? core : vec2(0.5 * (whole.x + whole.y));
        float density = volume.density * filling(volume, nearest + (range - middle) * way, swell);
        found.behind += whole.x < range && range <= whole.y ? density : 0.0;
        if (whole.x >= whole.y || range >= whole.y) {
            volumes.all ^= 1u << row;
        } else if (range < whole.x) {
            volumes.entry = min(volumes.entry, whole.x);
        } else {
            vec2 segment = range < core.x ? vec2(whole.x, core.x) : range < core.y ? core : vec2(core.y, whole.y);
            volumes.entered |= 1u << row;
            found.ahead += density;
            found.face = min(found.face, segment.y);
            found.segment = min(found.segment, segment.y - max(segment.x, 0.0));
            found.on_face = found.on_face || range == segment.x;
        }
    }
    volumes.entered &= volumes.all;
    found.face = min(found.face, volumes.entry);
    return found;
}
