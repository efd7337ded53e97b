// A plain list of triangles.
#include "terrain/corner.glsl"

uniform vec3 shift; // from the list's own coordinates to offsets

in vec3 corner;
in vec3 second; // the two corners before it, which for a triangle's last corner are its own
in vec3 first;

void main() {
    place_corner(first + shift, second + shift, corner + shift);
}
