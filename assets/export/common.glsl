// What the air does along one ray. A colour at its end arrives as color * transmittance + scattered.
// Something that is added to the picture, such as a flame, takes only the transmittance.
struct FogviewerAir {
    vec3 transmittance;
    vec3 scattered;
};

vec3 fogviewer_through(FogviewerAir air, vec3 color) {
    return color * air.transmittance + air.scattered;
}

// An orthographic camera has another eye for each place. `forward` is the unit vector that it looks along.
vec3 fogviewer_orthographic_eye(vec3 camera, vec3 forward, vec3 place) {
    return place - forward * dot(place - camera, forward);
}
