// An ellipse of shade on the ground, in the map of render/contact_shadow.py.
uniform float half_width; // m of the map
uniform vec2 to_sun;      // east and south

in vec2 corner;        // from -1 to 1
in vec4 ellipse;       // m: its centre from the map's middle, and its radii along and across the way to the sun
in vec2 pool_darkness; // for all light, and for the sun's beam
out vec2 within;
flat out vec2 darkness;

void main() {
    vec2 radii = ellipse.zw * corner;
    gl_Position = vec4((ellipse.xy + radii.x * to_sun + radii.y * vec2(-to_sun.y, to_sun.x)) / half_width, 0.0, 1.0);
    within = corner;
    darkness = pool_darkness;
}
