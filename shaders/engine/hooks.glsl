// What the viewer's air asks of an engine. Each export has its own bodies for these. Places are in the engine's world.

vec2 fogviewer_sheet(const vec2 place) { return place; }
vec2 fogviewer_solid(const vec2 place) { return place; }
float fogviewer_ground(const vec2 place) { return place.x; }
float fogviewer_sunlight(const vec3 place) { return place.x; }
float fogviewer_lamplight(const int index, const vec3 place) { return place.x; }
FogviewerBank fogviewer_bank(const int index) { FogviewerBank bank; bank.density = float(index); return bank; }
FogviewerLamp fogviewer_lamp(const int index) { FogviewerLamp lamp; lamp.cone = float(index); return lamp; }

FogviewerSettings now;
vec3 own_eye; // in the engine's world

// From the engine's axes to east, up and south.
vec3 in_our_axes(vec3 way) {
    return vec3(dot(way, now.east), dot(way, now.up), dot(way, now.south));
}

vec3 offset_of(vec3 place) {
    return now.metres_per_unit * in_our_axes(place - own_eye);
}

vec3 in_their_world(vec3 offset) {
    return own_eye + (offset.x * now.east + offset.y * now.up + offset.z * now.south) / now.metres_per_unit;
}
