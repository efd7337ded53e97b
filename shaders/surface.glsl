// A point of ground, ready to be lit: what the G-buffer holds, besides its distance.
struct Surface {
    vec3 albedo;
    vec3 normal;
    float open_sky; // shares of the sky and of the sun that reach it
    float sunlit;
};

Surface surface_from_layers(vec4 albedo_layer, vec4 normal_layer) {
    vec2 lean = normal_layer.xy;
    vec3 normal = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
    return Surface(albedo_layer.rgb, normal, albedo_layer.a, normal_layer.z);
}
