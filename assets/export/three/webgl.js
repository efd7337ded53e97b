import * as THREE from 'three';

$shared
// Before the settings come the camera's matrix, the plane that rays start on, how this material is fogged, the scale and
// the offset from a pixel to its place in view space, the viewport, and which layers have been drawn for this camera.
const [CAMERA, PLANE, WAY, PIXEL, VIEWPORT, DRAWN, SETTINGS] = [0, 16, 20, 24, 28, 32, 36];

const library = /* glsl */ `
$library`;

// In the world. For the sky, `end` is a direction.
const rayOfPixel = /* glsl */ `
  void fogviewer_ray(vec3 inView, bool isSky, out vec3 start, out vec3 end) {
    mat4 camera = mat4(fogviewerValues[0], fogviewerValues[1], fogviewerValues[2], fogviewerValues[3]);
    vec4 plane = fogviewerValues[4], pixel = fogviewerValues[6];
    vec3 place = isSky ? vec3(gl_FragCoord.xy * pixel.xy + pixel.zw, -1.0) : inView;
    vec3 eye = fogviewerValues[5].x > 0.0 ? vec3(place.xy, 0.0) : vec3(0.0);
    vec3 ray = place - eye;
    float share = max(-(dot(plane.xyz, eye) + plane.w) / max(dot(plane.xyz, ray), 1e-9), 0.0);
    start = (camera * vec4(eye + ray * (isSky ? share : min(share, 1.0)), 1.0)).xyz;
    end = isSky ? mat3(camera) * ray : (camera * vec4(place, 1.0)).xyz;
  }`;

function viewInto(values, camera, { x, y, z: width, w: height }) {
  const e = camera.projectionMatrix.elements;
  viewToWorld(camera, new THREE.Matrix4()).toArray(values, CAMERA);
  startPlane(camera, new THREE.Vector4()).toArray(values, PLANE);
  const offset = [(e[8] - e[12] - 1 - 2 * x / width) / e[0], (e[9] - e[13] - 1 - 2 * y / height) / e[5]];
  values.set([2 / width / e[0], 2 / height / e[5], ...offset, x, y, width, height], PIXEL);
  values[WAY] = !!camera.isOrthographicCamera;
  return values;
}

$air
// three.js fogs after sRGB encoding. This goes in at the first of three places that a shader has, while it is linear.
const applying = (decoded = 'gl_FragColor.rgb', encoded = 'fogviewerColor') => /* glsl */ `
#if defined(FOGVIEWER_DECLARED) && !defined(FOGVIEWER_APPLIED)
#define FOGVIEWER_APPLIED
  vec4 fogviewerKept = vec4(0.0);
  if (fogDensity < 0.0) {
    vec4 fogviewerWay = fogviewerValues[5]; // orthographic, sky, 1 to add or 2 to multiply or 3 for its range, not tone mapped
    vec3 fogviewerStart, fogviewerEnd;
    fogviewer_ray(fogviewerView, fogviewerWay.y > 0.0, fogviewerStart, fogviewerEnd);
    #if FOGVIEWER_TIER > 1
      if (fogviewerWay.z > 2.5) {
        gl_FragColor = vec4(distance(fogviewerStart, fogviewerEnd), 0.0, 0.0, 1.0);
        return;
      }
    #endif
    FogviewerAir fogviewerAir = fogviewer_air_of(fogviewer_settings(), fogviewerStart, fogviewerEnd, fogviewerWay.y > 0.0);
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

// A second export finds all of this in place, and does it again only if it has more in it.
const CHUNKS = ['fog_pars_vertex', 'fog_vertex', 'fog_pars_fragment', 'fog_fragment', 'tonemapping_fragment', 'colorspace_fragment'];
const patched = THREE.ShaderChunk[Symbol.for('fogviewer')] ??= {
  tier: -1,
  original: Object.fromEntries(CHUNKS.map((name) => [name, THREE.ShaderChunk[name]])),
  values: new Float32Array(SETTINGS + 256), // Copies of a uniform share a typed array, and any plain object.
  layers: { length: 0 },
};
if (patched.tier < TIER) {
  const chunk = Object.assign(THREE.ShaderChunk, patched.original);
  const ifOurs = (code) => `\n#if defined(USE_FOG) && defined(FOG_EXP2)\n$${code}\n#endif\n`;
  [patched.tier, patched.layers.length] = [TIER, [0, 1, 3][TIER]];
  for (const uniforms of [THREE.UniformsLib.fog, ...Object.values(THREE.ShaderLib).map((shader) => shader.uniforms)]) {
    if (uniforms.fogColor) Object.assign(uniforms, { fogviewerValues: { value: patched.values }, fogviewerLayers: { value: patched.layers } });
  }
  chunk.fog_pars_vertex += ifOurs('varying vec3 fogviewerView;');
  chunk.fog_vertex += ifOurs('fogviewerView = mvPosition.xyz;');
  chunk.fog_pars_fragment += ifOurs(`#define FOGVIEWER_DECLARED
    varying vec3 fogviewerView;
    #define FOGVIEWER_TIER $${TIER}
    uniform vec4 fogviewerValues[$${SETTINGS / 4 + $in_materials}];
    $${library}$${rayOfPixel}$${airOfThing}`);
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
  const state = renderer[known] = { sky: null, packedFor: null, pass: null, layers: new WeakMap() };
  const [draw, values, scratch] = [renderer.renderBufferDirect, patched.values, new THREE.Vector4()];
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
    const isSky = isBackground || !!object.isSky;
    const isSolid = material.fog && material.depthWrite && !material.transparent && !material.transmission;
    if (state.pass && (state.pass === 'sky' ? !isSky : state.pass !== 'ranges' || isSky || !isSolid)) return;
    if (state.packedFor !== fog) fog.pack(values, SETTINGS);
    state.packedFor = fog;
    if (!this.getCurrentViewport(scratch).z) scratch.set(0, 0, this.domElement.width, this.domElement.height);
    viewInto(values, camera, scratch);
    const [sky = null, light = null, extent = null] = (fog.tier && state.layers.get(camera)?.textures) || [];
    Object.assign(patched.layers, [sky, light, extent]);
    values.set([!!light, !!sky], DRAWN);
    values.set([isSky, state.pass === 'ranges' ? 3 : ['cover', 'add', 'multiply'].indexOf(blendingOf(material)), notToneMapped], WAY + 1);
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
 *   ground           for ground mist, a texture of heights between settings.groundLow and settings.groundHigh
 *   lights: false    keeps the preset's lamps, although the scene has lights of its own
 *   animate: false   stops the clock, so that only settings.time moves the fog
 */
export function addFog(scene, options = {}) {
  const fog = kept(scene.fog) ?? new FogviewerFog();
  scene.fog = fog.set(optionsFor(fog, options));
  whileDrawn(scene, (renderer, camera) => {
    if (!renderer.isWebGLRenderer) throw new Error("For WebGPURenderer, import addFog from './fog-node.js'.");
    const state = adopt(renderer);
    if (state.pass || scene.overrideMaterial) return {};
    // A mirror draws the scene again from within this drawing of it, when the placeholder is already there.
    if (scene.background?.name !== PLACEHOLDER.name) state.sky = scene.background?.isTexture ? null : skyColors(scene, scene.fog, renderer);
    const { autoUpdate } = renderer.shadowMap;
    if (scene.fog.tier) prepare(renderer, state, scene, camera);
    state.packedFor = null;
    if (state.sky && scene.background && !renderer.autoClear) renderer.clear(); // as a colour would have made it
    return { ...(state.sky && { background: PLACEHOLDER }), afterwards: () => Object.assign(renderer.shadowMap, { autoUpdate }) };
  });
  return scene.fog;
}
