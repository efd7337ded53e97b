// Switches: INTO_SHADOW COLOR_MAP EMISSION_MAP OPACITY_MAP
#include "camera/depth.glsl"

uniform mat4 clip_from_offset;
uniform mat3 model_axes;
uniform vec3 model_origin; // m from the eye, or from the middle of a shadow map
uniform mat3 color_from_uv; // to shares across and down each map
uniform mat3 emission_from_uv;
uniform mat3 opacity_from_uv;

in vec3 corner;
in vec3 corner_normal;
in vec2 corner_color_uv;
in vec2 corner_emission_uv;
in vec2 corner_opacity_uv;
in vec4 corner_color;
out vec3 normal;
out vec2 color_uv;
out vec2 emission_uv;
out vec2 opacity_uv;
out vec4 tint;

void main() {
    gl_Position = clip_from_offset * vec4(model_origin + model_axes * corner, 1.0);
    if (!INTO_SHADOW) {
        gl_Position.z = plain_clip_depth(gl_Position.w);
    }
    normal = model_axes * corner_normal;
    color_uv = COLOR_MAP ? (color_from_uv * vec3(corner_color_uv, 1.0)).xy : vec2(0.0);
    emission_uv = EMISSION_MAP ? (emission_from_uv * vec3(corner_emission_uv, 1.0)).xy : vec2(0.0);
    opacity_uv = OPACITY_MAP ? (opacity_from_uv * vec3(corner_opacity_uv, 1.0)).xy : vec2(0.0);
    tint = corner_color;
}
