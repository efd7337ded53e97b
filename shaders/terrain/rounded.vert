// The ground round an eye that is near it, as a finer grid on a smooth surface. See render/rounded.py.
#include "camera/depth.glsl"

uniform mat4 clip_from_offset;
uniform vec3 shift;
uniform float rounded_reach; // m over the ground

in vec3 corner;   // on the land's own triangles
in float rounding; // m from there up to the smooth surface

void main() {
    vec3 offset = corner + shift;
    offset.y += rounding * (1.0 - smoothstep(0.6, 0.95, length(offset.xz) / rounded_reach));
    gl_Position = clip_from_offset * vec4(offset, 1.0);
    gl_Position.z = plain_clip_depth(gl_Position.w);
}
