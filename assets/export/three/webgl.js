import * as THREE from 'three';

$shared
// After the settings come the camera's matrix, the plane that rays start on, how this material is fogged, and the
// scale and the offset from a pixel to its place in view space.
const [CAMERA, PLANE, WAY, PIXEL] = [0, 16, 20, 24].map((at) => 4 * PACKED + at);

const library = /* glsl */ `
$library`;

const fogging = /* glsl */ `
  FogviewerAir fogviewer_air_here() {
    mat4 camera = mat4(fogviewerValues[$${PACKED}], fogviewerValues[$${PACKED + 1}], fogviewerValues[$${PACKED + 2}], fogviewerValues[$${PACKED + 3}]);
    vec4 plane = fogviewerValues[$${PACKED + 4}];
    vec4 way = fogviewerValues[$${PACKED + 5}]; // orthographic, sky, 1 to add or 2 to multiply, not tone mapped
    vec4 pixel = fogviewerValues[$${PACKED + 6}];
    vec3 place = way.y > 0.0 ? vec3(gl_FragCoord.xy * pixel.xy + pixel.zw, -1.0) : fogviewerView;
    vec3 eye = way.x > 0.0 ? vec3(place.xy, 0.0) : vec3(0.0);
    vec3 ray = place - eye;
    float share = max(-(dot(plane.xyz, eye) + plane.w) / max(dot(plane.xyz, ray), 1e-9), 0.0);
    vec3 start = (camera * vec4(eye + ray * (way.y > 0.0 ? share : min(share, 1.0)), 1.0)).xyz;
    if (way.y > 0.0) return fogviewer_air_to_sky(fogviewer_settings(), start, mat3(camera) * ray);
    return fogviewer_air(fogviewer_settings(), start, (camera * vec4(place, 1.0)).xyz);
  }`;

// three.js fogs after sRGB encoding. This goes in at the first of three places that a shader has, while it is linear.
const applying = (decoded = 'gl_FragColor.rgb', encoded = 'fogviewerColor') => /* glsl */ `
#if defined(FOGVIEWER_DECLARED) && !defined(FOGVIEWER_APPLIED)
#define FOGVIEWER_APPLIED
  vec4 fogviewerKept = vec4(0.0);
  if (fogDensity < 0.0) {
    FogviewerAir fogviewerAir = fogviewer_air_here();
    vec4 fogviewerWay = fogviewerValues[$${PACKED + 5}];
    vec3 fogviewerAdded = fogviewerWay.z > 1.5 ? 1.0 - fogviewerAir.transmittance : fogviewerAir.scattered * (1.0 - fogviewerWay.z);
    #if defined(USE_TRANSMISSION) && defined(STANDARD)
      // What shows through glass has been fogged already.
      fogviewerAdded *= 1.0 - material.transmission * diffuseColor.rgb * (1.0 - metalnessFactor) * (1.0 - material.specularColor);
      fogviewerAdded += material.transmission * transmitted.rgb * (1.0 - fogviewerAir.transmittance);
    #endif
    vec3 fogviewerColor = $${decoded} * fogviewerAir.transmittance + fogviewerAdded;
    fogviewerKept = vec4(fogviewerColor, fogviewerWay.w * fogviewerAir.transmittance.g);
    gl_FragColor.rgb = $${encoded};
  }
#endif
`;

// A second export finds all of this in place.
if (!THREE.UniformsLib.fog.fogviewerValues) {
  const chunk = THREE.ShaderChunk;
  const ifOurs = (code) => `\n#if defined(USE_FOG) && defined(FOG_EXP2)\n$${code}\n#endif\n`;
  const uniform = { value: new Float32Array(PIXEL + 4) }; // Copies of a uniform share a typed array.
  for (const uniforms of [THREE.UniformsLib.fog, ...Object.values(THREE.ShaderLib).map((shader) => shader.uniforms)]) {
    if (uniforms.fogColor) uniforms.fogviewerValues = uniform;
  }
  chunk.fog_pars_vertex += ifOurs('varying vec3 fogviewerView;');
  chunk.fog_vertex += ifOurs('fogviewerView = mvPosition.xyz;');
  chunk.fog_pars_fragment += ifOurs(`#define FOGVIEWER_DECLARED
    varying vec3 fogviewerView;
    uniform vec4 fogviewerValues[$${PACKED + 7}];
    $${library}$${fogging}`);
  // A background that three.js would not tone map keeps its colour wherever no fog hides it.
  chunk.tonemapping_fragment = applying() + chunk.tonemapping_fragment + `
    #ifdef FOGVIEWER_SKY
      gl_FragColor.rgb = mix(gl_FragColor.rgb, fogviewerKept.rgb, fogviewerKept.a);
    #endif\n`;
  chunk.colorspace_fragment = applying() + chunk.colorspace_fragment;
  const decoded = '(linearToOutputTexel(vec4(0.5)).r > 0.6 ? sRGBTransferEOTF(gl_FragColor) : gl_FragColor).rgb';
  chunk.fog_fragment = applying(decoded, 'linearToOutputTexel(vec4(fogviewerColor, 1.0)).rgb')
    + `$${ifOurs('if (fogDensity >= 0.0)')} {\n$${chunk.fog_fragment}\n}\n`;
}
const shared = THREE.UniformsLib.fog.fogviewerValues;
const TWIN = Symbol.for('fogviewer.twin');

// A ShaderMaterial with no fog of its own is drawn through a twin that has it, and follows it in all else.
function twinOf(material, isBackground = false) {
  if (Object.hasOwn(material, TWIN) && material[TWIN].original === material.uniforms) return material[TWIN];
  const { id, uuid } = new THREE.Material();
  const main = /void\s+main\s*\(\s*(void)?\s*\)\s*{/;
  const twin = Object.assign(Object.create(material, { id: { value: id } }), {
    uuid,
    fog: true,
    original: material.uniforms,
    uniforms: { ...material.uniforms, ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog) },
    vertexShader: material.vertexShader.replace(main, `\n#include <fog_pars_vertex>\nvoid main() {
      { vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);\n#include <fog_vertex>\n}`),
    fragmentShader: material.fragmentShader
      .replace(main, `\n$${isBackground ? '#define FOGVIEWER_SKY' : ''}\n#include <fog_pars_fragment>\nvoid main() {`)
      .replace(/}\s*$$/, '\n#include <fog_fragment>\n}'),
    ...(isBackground && { toneMapped: true }),
  });
  return Object.defineProperty(material, TWIN, { value: twin, configurable: true })[TWIN];
}

/** Fogs a ShaderMaterial that was written without fog. Other materials need only their own fog switch. */
export function patchMaterial(material) {
  if (material.isShaderMaterial && !material.fog && !material.isRawShaderMaterial) twinOf(material);
  return material;
}

// With this as its background, three.js draws a quad at just the right time, and the plain sky is drawn in its place.
const PLACEHOLDER = Object.assign(new THREE.DataTexture(new Uint8Array(4)), { name: 'fogviewer' });
const plainSky = new THREE.ShaderMaterial({
  uniforms: { zenith: { value: null }, horizon: { value: null }, up: { value: null } },
  depthTest: false,
  depthWrite: false,
  toneMapped: false,
  vertexShader: /* glsl */ `
    varying vec3 ray;
    void main() {
      vec2 across = (position.xy + projectionMatrix[2].xy) / vec2(projectionMatrix[0].x, projectionMatrix[1].y);
      ray = vec3(across * (1.0 - projectionMatrix[3].w), -1.0) * mat3(viewMatrix);
      gl_Position = vec4(position.xy, 0.5, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    uniform vec3 zenith;
    uniform vec3 horizon;
    uniform vec3 up;
    varying vec3 ray;
    void main() {
      float rise = max(dot(normalize(ray), up), 0.0);
      gl_FragColor = vec4(mix(zenith, horizon, 1.0 / (1.0 + 3.0 * rise + 22.0 * rise * rise)), 1.0);
      #include <tonemapping_fragment>
      #include <colorspace_fragment>
    }`,
});

// Each draw of a fogged scene passes through here, to be given its uniforms.
function adopt(renderer) {
  const known = Symbol.for('fogviewer.renderer');
  if (renderer[known]) return renderer[known];
  const state = renderer[known] = { sky: null, packedFor: null };
  const [draw, values, scratch] = [renderer.renderBufferDirect, shared.value, new THREE.Vector4()];
  renderer.renderBufferDirect = function (camera, scene, geometry, material, object, group) {
    const fog = scene?.fog;
    if (!fog?.isFogviewer) return draw.call(this, camera, scene, geometry, material, object, group);
    const isBackground = /^Background(Cube)?Material$$/.test(material.name) && !object.parent;
    if (scene.background?.name === PLACEHOLDER.name && isBackground) {
      material = plainSky;
      [material.uniforms.zenith.value, material.uniforms.horizon.value] = state.sky;
      material.uniforms.up.value = numbers(fog.settings.up);
    }
    const notToneMapped = isBackground && !material.toneMapped;
    if (isBackground) {
      material = twinOf(material, true);
    } else if (material.isShaderMaterial && !material.fog && (object.isSky || object.isReflector || material[TWIN])) {
      material = twinOf(material);
    }
    if (material.isShaderMaterial && material.fog) {
      for (const [name, uniform] of Object.entries(THREE.UniformsLib.fog)) material.uniforms[name] ??= uniform;
    }
    if (state.packedFor !== fog) fog.pack(values);
    state.packedFor = fog;
    camera.matrixWorld.toArray(values, CAMERA);
    startPlane(camera, scratch).toArray(values, PLANE);
    if (!this.getCurrentViewport(scratch).z) scratch.set(0, 0, this.domElement.width, this.domElement.height);
    const [e, { x, y, z: width, w: height }] = [camera.projectionMatrix.elements, scratch];
    const offset = [(e[8] - e[12] - 1 - 2 * x / width) / e[0], (e[9] - e[13] - 1 - 2 * y / height) / e[5]];
    values.set([2 / width / e[0], 2 / height / e[5], ...offset], PIXEL);
    const blending = ['cover', 'add', 'multiply'].indexOf(blendingOf(material));
    values.set([!!camera.isOrthographicCamera, isBackground || !!object.isSky, blending, notToneMapped], WAY);
    return draw.call(this, camera, scene, geometry, material, object, group);
  };
  return state;
}

/**
 * Fogs a whole scene, now and from now on, and returns the fog. Change its `settings` at any time.
 *
 * `options` may hold any of the preset's settings, and also:
 *   sun, ambient     a DirectionalLight, and an AmbientLight or a HemisphereLight, for the fog to follow
 *   zenith, horizon  the colours of the sky that is added if the scene has no background
 *   sky: false       adds no such sky
 */
export function addFog(scene, options = {}) {
  scene.fog = (scene.fog?.isFogviewer ? scene.fog : new FogviewerFog()).set({ ...structuredClone(preset), ...SKY, ...options });
  whileDrawn(scene, (renderer) => {
    if (!renderer.isWebGLRenderer) throw new Error("For WebGPURenderer, import addFog from './fog-node.js'.");
    const state = adopt(renderer);
    state.packedFor = null;
    if (scene.background?.isTexture || scene.overrideMaterial) return {};
    state.sky = skyColors(scene, scene.fog, renderer);
    if (scene.background && !renderer.autoClear) renderer.clear(); // as a colour would have made it
    return state.sky ? { background: PLACEHOLDER } : {};
  });
  return scene.fog;
}
