struct Grid {
    vec3 origin; // of grid point 0 at height 0, from the eye
    vec2 cell;   // m
    int wrap;    // mask that folds endless land onto its one grid
    float foot;  // height of the foot of the wall round the land's edge
};

uniform Grid grid;
uniform sampler2D height_map;
uniform mat4 clip_from_offset;
uniform float near;
uniform float far;

in uint corner; // a bit for the wall's foot, 15 bits of row, 16 of column
out vec3 offset; // m from the eye

void main() {
    ivec2 place = ivec2(corner & 0xFFFFu, (corner >> 16) & 0x7FFFu);
    float height = corner >= 0x80000000u ? grid.foot : texelFetch(height_map, place & grid.wrap, 0).r;
    offset = grid.origin + vec3(place.x * grid.cell.x, height, place.y * grid.cell.y);
    gl_Position = clip_from_offset * vec4(offset, 1.0);
    // The usual 1/w depth has nothing left for ridges 50 km off when the near plane is 10 cm away.
    // A hundredth of the range is therefore linear in w, which resolves a few metres at any distance.
    float w = gl_Position.w;
    gl_Position.z = 0.99 * (w - 2.0 * near) + 0.01 * w * (2.0 * clamp(w / far, 0.0, 0.99) - 1.0);
}
