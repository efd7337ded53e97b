#include "camera/depth.glsl"

uniform mat4 clip_from_offset;
uniform vec3 feet; // m from the eye

in vec3 corner; // m across, up and forward
in vec3 corner_normal;
in vec3 corner_albedo;
out vec3 normal;
flat out vec3 albedo;

void main() {
    vec2 forward = -normalize(feet.xz + 1e-9);
    mat3 turned = mat3(forward.y, 0.0, -forward.x, 0.0, 1.0, 0.0, forward.x, 0.0, forward.y);
    gl_Position = clip_from_offset * vec4(feet + turned * corner, 1.0);
    gl_Position.z = plain_clip_depth(gl_Position.w);
    normal = turned * corner_normal;
    albedo = corner_albedo;
}
