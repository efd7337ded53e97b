// A bulb is a smooth spot whose light adds up to its candelas. It is never smaller than a pixel, so it cannot flash.

uniform vec2 bulb_blur; // radians: the least width of its core, and how far beyond the bulb that then shows

// Radians from its middle to where it ends, for a bulb whose radius is this share of its distance.
float bulb_angle(float radius) {
    return 2.2 * radius + bulb_blur.y;
}

// For a candela at one metre. It falls so steeply that only about the bulb itself is bright enough to be white.
float bulb_radiance(float radius, float angle2) {
    float core2 = 0.25 * radius * radius + bulb_blur.x * bulb_blur.x, falloff = core2 / (core2 + angle2);
    float window = max(1.0 - angle2 / (bulb_angle(radius) * bulb_angle(radius)), 0.0);
    falloff *= falloff;
    falloff *= falloff * window;
    return falloff * falloff * (7.0 / 3.14159265) / core2;
}
