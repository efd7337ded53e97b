// Only one over how far ahead the land is, for shading afterwards. See render/terrain.py.
#include "terrain/triangle.glsl"

layout(location = 0) out float inverse_depth;

void main() {
    inverse_depth = triangle_inverse_depth();
}
