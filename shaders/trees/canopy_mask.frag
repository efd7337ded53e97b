// Marks the pixels in which something is already nearer than any marched tree. See render/canopy.py.
uniform float is_covered;
layout(location = 0) out float covered;

void main() {
    covered = is_covered;
}
