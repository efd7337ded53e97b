// For a target that lamps are then added to, or a pass that only writes depth.
layout(location = 0) out vec4 nothing;

void main() {
    nothing = vec4(0.0);
}
