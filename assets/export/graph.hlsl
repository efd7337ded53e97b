// For a Custom Function node of Shader Graph, named Fogviewer. Forward is the camera's direction if it is
// orthographic, and otherwise 0.
void Fogviewer_float(float3 Color, float3 Eye, float3 Position, float3 Forward, out float3 Fogged, out float3 Transmittance, out float3 Scattered) {
    float3 eye = dot(Forward, Forward) > 0.0 ? fogviewer_orthographic_eye(Eye, normalize(Forward), Position) : Eye;
    FogviewerAir air = fogviewer_air($settings, eye, Position);
    Fogged = fogviewer_through(air, Color);
    Transmittance = air.transmittance;
    Scattered = air.scattered;
}
