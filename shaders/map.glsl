// Where the land's textures lie, measured from the eye.
struct Map {
    vec2 eye;       // texture coordinates under the eye
    vec2 per_metre;
    float log2_cell;
    vec2 detail_eye;
    float detail_per_metre;
    float log2_detail_texel;
    float close;     // m within which a finer layer of detail shows
    float reach;     // m to where endless land stops being drawn
    vec2 to_sun;     // texture coordinates per metre, over the ground
    float sun_slope;
    float penumbra;  // m of height over which a shadow in the air fades
};

uniform Map map;
uniform sampler2D detail_map; // slope x, slope z, patches, grain

const float BYTE_ZERO = 128.0 / 255.0;
