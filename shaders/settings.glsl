#include "fog.glsl"

uniform FogSettings fog;
