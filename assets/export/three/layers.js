// How far a texel of the marched air stands for a thing at some range. What lies behind opaque fog does not count.
const likeness = /* glsl */ `
  float fogviewer_likeness(vec4 light, vec4 extent, float range) {
    float hidden = light.a < 0.007 && extent.z > 0.0 ? 1.1 * extent.z : 5e5;
    float apart = log2(min(extent.x, hidden) / min(range, hidden));
    float weight = 1.0 / (1.0 + 14.0 * apart * apart);
    return weight * weight + 1e-9;
  }`;

const airOfThing = /* glsl */ `
  uniform highp sampler2D fogviewerLayers[$${TIER > 1 ? 3 : 1}]; // the fogged sky, and the marched air's two
  $${likeness}

  FogviewerAir fogviewer_air_of(FogviewerSettings settings, vec3 start, vec3 end, bool isSky) {
    vec4 drawn = fogviewerValues[8]; // whether there is marched air, and whether there is a fogged sky
    vec2 place = (gl_FragCoord.xy - fogviewerValues[7].xy) / fogviewerValues[7].zw;
    vec4 light = vec4(0.0), extent = vec4(0.0);
    float range = isSky ? 1e9 : settings.metres_per_unit * distance(start, end);
    #if $${TIER} > 1
      if (drawn.x > 0.0) {
        ivec2 size = textureSize(fogviewerLayers[1], 0);
        vec2 texel = place * vec2(size) - 0.5;
        float sum = 0.0;
        for (int tap = 0; tap < 4; tap++) {
          ivec2 side = ivec2(tap & 1, tap >> 1), at = clamp(ivec2(floor(texel)) + side, ivec2(0), size - 1);
          vec4 own = texelFetch(fogviewerLayers[1], at, 0), far = texelFetch(fogviewerLayers[2], at, 0);
          vec2 bilinear = mix(1.0 - fract(texel), fract(texel), vec2(side));
          float weight = (bilinear.x * bilinear.y + 0.01) * fogviewer_likeness(own, far, range);
          light += weight * own;
          extent += weight * far;
          sum += weight;
        }
        light /= sum;
        extent /= sum;
        settings.density *= float(extent.z == 0.0); // With form, the march gives the fog, and only the haze is left.
      }
    #endif
    FogviewerAir air;
    if (isSky) air = fogviewer_air_to_sky(settings, start, end);
    else air = fogviewer_unfaded_air(settings, start, end);
    if (drawn.x > 0.0) {
      // A thing that the march passed by, such as glass or a leaf, takes only the fog that lies before it.
      float before = clamp((1.2 * range - extent.y) / max(extent.z - extent.y, 1e-3), 0.0, 1.0);
      float clear = extent.z == 0.0 ? 1.0 : before < 1.0 ? pow(max(light.a, 0.007), before) : light.a;
      air.transmittance = max(air.transmittance * clear, 1.0 - settings.max_opacity);
      air.scattered = light.rgb * (1.002 - air.transmittance.g) / (1.002 - extent.w);
    }
    float faded = isSky || drawn.y == 0.0 ? 0.0 : fogviewer_faded(settings, start, end);
    air.transmittance *= 1.0 - faded;
    air.scattered = mix(air.scattered, textureLod(fogviewerLayers[0], place, 0.0).rgb, faded);
    return air;
  }`;

// Draws what a camera's picture will read: the marched air, and the fogged sky that things fade into.
function prepare(renderer, state, scene, camera) {
  const { fog } = scene;
  const size = renderer.getCurrentViewport(new THREE.Vector4());
  const saved = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
  const [color, alpha, xr, { autoClear }] = [renderer.getClearColor(new THREE.Color()), renderer.getClearAlpha(), renderer.xr.enabled, renderer];
  const { background } = scene;
  const draw = (pass, eye, target) => {
    Object.assign(state, { pass, packedFor: null });
    renderer.setRenderTarget(target);
    renderer.setClearColor(0, 0);
    renderer.autoClear = true;
    scene.background = pass === 'sky' ? (state.sky ? PLACEHOLDER : background) : null;
    renderer.render(scene, eye);
    renderer.shadowMap.autoUpdate = false; // The first pass has drawn the shadow maps for all of them.
    state.pass = null;
  };
  renderer.xr.enabled = false;
  for (const eye of camera.cameras ?? [camera]) {
    if (!state.layers.has(eye)) state.layers.set(eye, {});
    const [own, { z, w }] = [state.layers.get(eye), eye.viewport ?? size];
    const march = (pass) => (fog.tier > 1 ? marchAir(renderer, fog, scene, eye, own, [z, w], (target) => draw(pass, eye, target)) : []);
    own.textures = [];
    const ends = fog.settings.endDistance < OFF.endDistance / 10;
    if (ends) {
      own.sky ??= new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType });
      own.sky.setSize(z, w);
      own.textures = [null, ...march('nothing')];
      draw('sky', eye, own.sky);
    }
    own.textures = [];
    own.textures = [ends ? own.sky.texture : null, ...march('ranges')];
  }
  Object.assign(scene, { background });
  Object.assign(renderer, { autoClear });
  renderer.xr.enabled = xr;
  renderer.setClearColor(color, alpha);
  renderer.setRenderTarget(...saved);
}
