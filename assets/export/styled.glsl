vec3 fog_styled_color(FogviewerSettings settings, FogSettings layers, FogRay ray) {
    vec3 color = fog_ramp_color(fog_ramp_of(settings), ray.span);
    color += settings.from_sky * (fog_gradient_color(fog_gradient_of(settings, layers.sun_direction), ray.direction) - color);
    if (settings.haze_colored > 0.0) {
        color += settings.haze_colored * (1.0 - fog_share_in_layers(layers, ray)) * (settings.haze_color - color);
    }
    return color + fog_glow(layers, ray.direction);
}
