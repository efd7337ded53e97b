#include "triangle.glsl"

out float range;

void main() {
    range = hit_of_pixel().range;
}
