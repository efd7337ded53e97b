// By ratio, which looks even. With no fog at one end there is no ratio.
float fog_mix_ratio(float first, float second, float share) {
    float by_ratio = exp(mix(log(max(first, 1e-30)), log(max(second, 1e-30)), share));
    return min(first, second) > 0.0 ? by_ratio : mix(first, second, share);
}

// Between opposite ones it passes overhead.
vec3 fog_mix_direction(vec3 first, vec3 second, vec3 up, float share) {
    return normalize(mix(first, second, share) + up * (0.001 * share * (1.0 - share)));
}

// Part of the way from one fog to another: a share of 0 is the first, and 1 is the second.
FogviewerSettings fogviewer_mix(FogviewerSettings first, FogviewerSettings second, float share) {
    FogviewerSettings mixed;
$mixing
    return mixed;
}
