// Godot copies the screen once, before the fog is drawn, so a refracting material shows a scene with none.
// The node draws this over each such material, to put that fog back.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_never, shadows_disabled;

#define OVER_GLASS
#include "fog_pass.gdshaderinc"
