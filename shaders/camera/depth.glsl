// The depth buffer's scale, for a point w metres in front of the eye.

uniform float near;
uniform float far;

// The usual one, which any triangle interpolates exactly.
float plain_clip_depth(float w) {
    return 0.98 * w - 1.98 * near;
}

// That has nothing left for ridges 50 km off when the near plane is 10 cm away. A hundredth of the range is therefore
// linear in w, which resolves a few metres at any distance. Only a triangle smaller than its distance can interpolate it.
float clip_depth(float w) {
    return plain_clip_depth(w) + 0.02 * w * clamp(w / far, 0.0, 0.99);
}
