in vec2 within;
flat in vec2 darkness;
layout(location = 0) out vec4 shade;

// The sun's shadow has an edge, and the other has none.
void main() {
    float inside = max(1.0 - dot(within, within), 0.0);
    shade = vec4(darkness * vec2(inside * inside * inside, min(2.2 * inside, 1.0)), 0.0, 0.0);
}
