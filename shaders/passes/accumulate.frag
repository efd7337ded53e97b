uniform sampler2D light;
uniform float weight;
layout(location = 0) out vec4 blended;

void main() {
    blended = vec4(texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb, weight);
}
