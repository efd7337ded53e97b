const airOfThing = /* glsl */ `
  FogviewerAir fogviewer_air_of(FogviewerSettings settings, vec3 start, vec3 end, bool isSky) {
    if (isSky) return fogviewer_air_to_sky(settings, start, end);
    return fogviewer_air(settings, start, end);
  }`;
