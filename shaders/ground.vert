uniform mat4 clip_from_offset;
uniform float near;
uniform float far;

in vec3 corner; // m from the eye
out vec3 offset;

void main() {
    offset = corner;
    gl_Position = clip_from_offset * vec4(offset, 1.0);
    // The usual 1/w depth has nothing left for ridges 50 km off when the near plane is 10 cm away.
    // A hundredth of the range is therefore linear in w, which resolves a few metres at any distance.
    float w = gl_Position.w;
    gl_Position.z = 0.99 * (w - 2.0 * near) + 0.01 * w * (2.0 * clamp(w / far, 0.0, 0.99) - 1.0);
}
