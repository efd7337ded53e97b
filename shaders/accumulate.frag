#include "pixel.glsl"

uniform sampler2D light;
uniform float weight;
out vec4 blended;

void main() {
    blended = vec4(at_pixel(light).rgb, weight);
}
