// The G-buffer of things that are drawn upside down, as level water would show them.
uniform float shore; // m from the eye up to the water
layout(location = 0) out vec4 mirrored_albedo;
layout(location = 1) out vec4 mirrored_normal; // the right way up, and the range by way of the water
layout(location = 2) out vec4 mirrored_emission;

void main() {
    Hit hit = hit_of_pixel();
    Surface surface = surface_at(hit);
    if (hit.offset.y > shore) { // This part is under the water.
        discard;
    }
    mirrored_albedo = albedo_layer_of(surface);
    mirrored_normal = vec4(surface.normal * vec3(1.0, -1.0, 1.0), hit.range);
    mirrored_emission = vec4(EMISSION, 0.0);
}
