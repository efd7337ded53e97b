// A lamp's post. One mesh serves every height, since its foot is moved down.
#include "camera/depth.glsl"

uniform mat4 clip_from_offset;

in vec3 corner; // m across, up and forward from the bulb
in vec3 corner_normal;
in float corner_drop; // the share of the height by which it lies lower
in vec4 bulb_and_height; // m from the eye, and m
in vec3 forward_and_scale; // east and south
out vec3 normal;
flat out vec3 albedo;

const vec3 PAINTED_STEEL = vec3(0.075, 0.08, 0.08);

void main() {
    vec2 forward = forward_and_scale.xy;
    mat3 turned = mat3(forward.y, 0.0, -forward.x, 0.0, 1.0, 0.0, forward.x, 0.0, forward.y);
    vec3 offset = bulb_and_height.xyz + turned * corner * forward_and_scale.z - vec3(0.0, corner_drop * bulb_and_height.w, 0.0);
    gl_Position = clip_from_offset * vec4(offset, 1.0);
    gl_Position.z = plain_clip_depth(gl_Position.w);
    normal = turned * corner_normal;
    albedo = PAINTED_STEEL;
}
