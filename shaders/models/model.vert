// Switches: INTO_SHADOW
#include "camera/depth.glsl"

uniform mat4 clip_from_offset;
uniform mat3 model_axes;
uniform vec3 model_origin; // m from the eye, or from the middle of a shadow map

in vec3 corner;
in vec3 corner_normal;
in vec2 corner_uv;
in vec4 corner_color;
out vec3 normal;
out vec2 uv;
out vec4 tint;

void main() {
    gl_Position = clip_from_offset * vec4(model_origin + model_axes * corner, 1.0);
    if (!INTO_SHADOW) {
        gl_Position.z = plain_clip_depth(gl_Position.w);
    }
    normal = model_axes * corner_normal;
    uv = corner_uv;
    tint = corner_color;
}
