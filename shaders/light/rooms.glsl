// What is under the models' roofs. models/rooms.py works out the grids, and render/rooms.py lays them side by side.
// Switches: ROOMS INDOORS MANY_GRIDS

struct RoomGrid {
    vec4 corner; // and the width of a cell
    vec4 last;   // node, and the grid's first column in the textures
    vec2 east;
};

struct Rooms {
    RoomGrid first; // The table has the rest.
    int count;
    vec3 eye;      // m from the point that the table measures from
    vec3 low;      // the box round all the grids, in m from the eye
    vec3 high;
    float cell;    // m: the finest grid's
    float indoors; // the share of the fog that is left under a roof
};

uniform Rooms rooms;
uniform sampler2D room_table;
uniform sampler2D room_nodes; // the sky's share and the roof at a node, and the same at the node above
uniform sampler2D room_walls; // for each axis, how far across a cell a wall is; 0 if there is none

struct Room {
    float sky;    // the share of the sky's light that gets there
    float roofed; // from 0 to 1
};

Room in_grid(RoomGrid grid, vec3 offset, vec3 cells_away) {
    vec3 way = (offset + rooms.eye - grid.corner.xyz) / grid.corner.w + cells_away, last = grid.last.xyz;
    vec3 place = vec3(dot(way.xz, grid.east), way.y, way.z * grid.east.x - way.x * grid.east.y);
    vec3 within = clamp(place, vec3(0.0), last - 1e-3), cell = floor(within);
    vec2 texel = vec2(grid.last.w + cell.x, cell.y * (last.z + 1.0) + cell.z);
    // Across a wall, only the nodes on this side count.
    vec3 wall = texelFetch(room_walls, ivec2(texel), 0).xyz;
    vec3 toward = mix(within - cell, step(wall, within - cell), greaterThan(wall, vec3(0.0)));
    vec4 pair = textureLod(room_nodes, (texel + 0.5 + toward.xz) / vec2(textureSize(room_nodes, 0)), 0.0);
    vec2 node = mix(pair.xy, pair.zw, toward.y);
    // The farther a model hangs over a point, the more light comes in from the sides.
    float below = 4.0 * min(place.y, 0.0) / min(last.x, last.z);
    return place.xz == within.xz && place.y < last.y ? Room(mix(1.0, node.x, 1.0 / (1.0 + below * below)), node.y) : Room(1.0, 0.0);
}

// It is looked up so many cells from the point.
Room room_at(vec3 offset, vec3 cells_away) {
    Room found = ROOMS || INDOORS ? in_grid(rooms.first, offset, cells_away) : Room(1.0, 0.0);
    for (int row = 1; MANY_GRIDS && row < rooms.count; row++) {
        RoomGrid grid = RoomGrid(texelFetch(room_table, ivec2(0, row), 0), texelFetch(room_table, ivec2(1, row), 0), texelFetch(room_table, ivec2(2, row), 0).xy);
        Room other = in_grid(grid, offset, cells_away);
        found = Room(found.sky * other.sky, max(found.roofed, other.roofed));
    }
    return found;
}

float skylight_at(vec3 offset) {
    return ROOMS ? room_at(offset, vec3(0.0)).sky : 1.0;
}

// A surface is looked up clear of its own wall. In a corner that may be inside the next, or beyond it. The way to the eye
// is always free, so a place along that has the last word.
float skylight_on(vec3 offset, vec3 normal) {
    vec3 toward_eye = -normalize(offset) * min(2.5, length(offset) / rooms.cell);
    float surely = room_at(offset, 0.9 * normal + toward_eye).sky;
    return clamp(room_at(offset, 0.9 * normal).sky, 0.6 * surely, 2.0 * surely);
}

// Multiplies the density of the fog layer.
float outdoor_share(Room room) {
    return INDOORS ? mix(1.0, rooms.indoors, room.roofed) : 1.0;
}

// How far along a ray it enters and leaves the box round the grids.
vec2 rooms_along(vec3 origin, vec3 direction) {
    vec3 per_metre = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    vec3 low = (rooms.low - origin) * per_metre, high = (rooms.high - origin) * per_metre;
    vec3 first = min(low, high), last = max(low, high);
    return vec2(max(max(first.x, first.y), max(first.z, 0.0)), min(min(last.x, last.y), last.z));
}
