#include "passes/output.glsl"

uniform sampler2D lit; // light and signed range

void main() {
    vec4 before = at_pixel(lit);
    emit(before.rgb, ray_from_eye(direction_at(pixel_place()), before.a), abs(before.a));
}
