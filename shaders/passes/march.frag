// Fills the air buffer. Each texel marches the ray of one of the pixels in its cell.
// Switches: CLEAR_OF_FORM
#include "air/march.glsl"
#include "air/write_buffer.glsl"
#include "passes/air_cell.glsl"

void main() {
    Cell cell = this_cell();
    Ray ray = ray_of_pixel(cell.pixel, cell.signed_range);
#if CLEAR_OF_FORM
    Marched marched = march_clear_of_form(fog_for(ray), ray, cell.jitter);
#else
    Marched marched = march_air(fog_for(ray), ray, cell.jitter);
#endif
    write_air(packed_air(marched, cell.signed_range));
}
