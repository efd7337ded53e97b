// The density of the fog and the haze at a list of points, captured by transform feedback.
#include "air/settings.glsl"
#include "form/march.glsl"

in vec3 offset;       // m from the eye
out float extinction; // 1/m, of green light

void main() {
    Field field = field_at(fog.fog, offset, FULL_PATTERN);
    FogLayer layer = fog.fog;
    layer.density = fog.surface_model ? 0.0 : layer.density * outdoor_share(room_at(offset, vec3(0.0)));
    float added = 0.0;
    if (VOLUMES) {
        VolumeSet volumes = volumes_near(offset, vec3(1.0, 0.0, 0.0), 0.0);
        added = crossing_at(volumes, offset, vec3(1.0, 0.0, 0.0), 0.0, field.swell).ahead;
    }
    float of_haze = fog.haze.density * thinning_at(fog.haze, eye.y + offset.y - fog.haze.base_height);
    extinction = form_density(layer, field, added) + of_haze;
}
