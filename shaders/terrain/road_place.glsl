// Where the straight road lies.
struct Road {
    vec2 eye;   // m along it from its start, and to its right
    vec2 along; // east and south
    vec2 size;  // m: its length, and half its width
};

uniform Road road;

vec2 place_on_road(vec2 from_eye) {
    return road.eye + vec2(dot(from_eye, road.along), from_eye.y * road.along.x - from_eye.x * road.along.y);
}

// Metres from its edge.
float outside_road(vec2 place) {
    return length(vec2(place.x - clamp(place.x, 0.0, road.size.x), place.y)) - road.size.y;
}
