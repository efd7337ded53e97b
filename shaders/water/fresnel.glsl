// The share of the light that water reflects, by Schlick's approximation.
float fresnel(vec3 from_eye, vec3 normal) {
    float glancing = 1.0 - max(dot(-from_eye, normal), 0.0);
    return 0.02 + 0.98 * glancing * glancing * glancing * glancing * glancing;
}
