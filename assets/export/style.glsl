FogRamp fog_ramp_of(FogviewerSettings settings) {
    FogRamp ramp;
$stops
    return ramp;
}

SkyGradient fog_gradient_of(FogviewerSettings settings, vec3 sun_direction) {
    SkyGradient gradient;
    gradient.zenith = settings.sky_zenith;
    gradient.horizon = settings.sky_horizon;
    gradient.flush = settings.sky_flush;
    gradient.sun_direction = sun_direction;
    return gradient;
}
