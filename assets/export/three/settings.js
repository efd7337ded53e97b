/** Colours are linear light. Any of them may also be a THREE.Color, and a direction a THREE.Vector3. */
export const preset = Object.freeze($preset);

export const moments = [$moments];

// Where each setting lies among the uniforms, and how it blends.
const FIELDS = {
$fields};
const PACKED = $packed; // four-vectors
const TIER = $tier; // 0 is smooth, 1 has a ramp or an end distance, and 2 is marched
const LISTS = $lists; // what an item of each has unless it says otherwise, in the order in which that is packed
const MOST = $most;
const OFF = $neutral; // for blending with a plainer export
const SKY = { zenith: $zenith, horizon: $horizon };
const OPTIONS = ['sun', 'ambient', 'sky', 'zenith', 'horizon', 'ground', 'lights', 'animate', ...Object.keys(LISTS)];

const numbers = (value) => value.toArray?.() ?? (typeof value === 'string' ? new THREE.Color(value).toArray() : value);

const along = (a, b, share) => (Array.isArray(a) ? a.map((part, axis) => along(part, b[axis], share)) : +a + (b - a) * share);

// An item that only one list has fades in or out where it is.
function mixList(usual, first, second, share) {
  const off = (item) => ({ ...item, density: 0, light: [0, 0, 0] });
  return Array.from({ length: Math.max(first.length, second.length) }, (_, at) => {
    const [a, b] = [first[at] ?? off(second[at]), second[at] ?? off(first[at])].map((item) => ({ ...usual, ...item }));
    return Object.fromEntries(Object.keys(usual).map((name) => [name, along(numbers(a[name]), numbers(b[name]), share)]));
  });
}

/** Part of the way from one set of settings to another: a share of 0 is the first, and 1 is the second. */
export function mixFog(first, second, share) {
  const both = (name) => [first, second].map((settings) => settings[name] ?? ('metresPerUnit' in settings ? OFF[name] : null) ?? preset[name]);
  const lists = Object.entries(LISTS).map(([name, usual]) => [name, mixList(usual, ...both(name), share)]);
  return Object.fromEntries(lists.concat(Object.entries(FIELDS).map(([name, [, kind]]) => {
    const [a, b] = both(name).map(numbers);
    if (!Array.isArray(a)) return [name, kind === 'ratio' && a > 0 && b > 0 ? a * (b / a) ** share : along(a, b, share)];
    const mixed = new THREE.Vector3(...along(a, b, share));
    const up = new THREE.Vector3(...numbers(first.up ?? preset.up));
    if (kind === 'direction') mixed.addScaledVector(up, 0.001 * share * (1 - share)).normalize();
    return [name, mixed.toArray()];
  })));
}

/** The settings at a time of the preset's timeline. */
export function fogAt(seconds) {
  const next = moments.findIndex((moment) => moment.seconds > seconds);
  if (next <= 0) return { ...(moments.at(next)?.settings ?? preset) };
  const [first, second] = moments.slice(next - 1);
  return mixFog(first.settings, second.settings, (seconds - first.seconds) / (second.seconds - first.seconds));
}

class FogviewerFog extends THREE.FogExp2 {
  constructor() {
    super(0xffffff, -1); // The shader knows this fog by that density.
    this.isFogviewer = true;
    this.isFogExp2 = 'fogviewer' + TIER; // A key of its own, so that no program from before this module is used for it.
    this.tier = TIER;
    this.off = OFF;
    this.blown = new THREE.Vector3(); // m that the wind has carried it since it was made
    this.set({});
  }

  set(options) {
    const unknown = Object.keys(options).find((name) => !(name in FIELDS) && !OPTIONS.includes(name));
    if (unknown) throw new Error('addFog: there is no setting named ' + unknown);
    const { sun = null, ambient = null, sky = true, zenith = SKY.zenith, horizon = SKY.horizon, ground = this.ground ?? null, lights = this.lights ?? true, animate = this.animate ?? true, ...settings } = options;
    return Object.assign(this, { sun, ambient, sky, zenith, horizon, ground, lights, animate, settings: { ...structuredClone(preset), ...settings } });
  }

  clone() {
    return Object.assign(new FogviewerFog(), this, { settings: { ...this.settings } });
  }

  /** The settings, with those that the game's own lights decide. Those are in the game's own exposure. */
  current() {
    const settings = { ...this.settings };
    const radiance = (light) => light.color.toArray().map((part) => light.visible * part * light.intensity / Math.PI / settings.exposure);
    if (this.sun) Object.assign(settings, { sunDirection: wayOf(this.sun).negate(), sunLight: radiance(this.sun), sunSharpness: 1, skyTurn: 0 });
    if (this.ambient) settings.skyLight = radiance(this.ambient);
    return settings;
  }

  pack(values, first = 0, settings = this.current()) {
    values.fill(0, first);
    for (const [name, [at]] of Object.entries(FIELDS)) values.set([numbers(settings[name])].flat(), first + at);
  }
}

const placeOf = (object) => object?.getWorldPosition(new THREE.Vector3()) ?? new THREE.Vector3();
const wayOf = (light) => placeOf(light.target).sub(placeOf(light));

// three.js leaves a camera's scale out of its view, as in a VR rig.
const viewToWorld = (camera, matrix) => matrix.copy(camera.matrixWorldInverse).invert();

// The fog that a scene has already, unless that comes from a plainer export.
const kept = (fog) => (fog?.isFogviewer && fog.tier >= TIER ? fog : null);
const optionsFor = (fog, options) => ({ ...(fog.tier > TIER && structuredClone(fog.off)), ...structuredClone(preset), ...SKY, ...options });

// A mirror draws with a camera behind it, and bends the near plane onto itself. Rays then start on that plane, which is
// given in view space. Any other ray starts on the camera's own.
function startPlane(camera, plane) {
  const e = camera.projectionMatrix.elements;
  const last = camera.coordinateSystem === THREE.WebGLCoordinateSystem ? 1 : 0;
  plane.set(e[2] + last * e[3], e[6] + last * e[7], e[10] + last * e[11], e[14] + last * e[15]);
  plane.divideScalar(Math.hypot(plane.x, plane.y, plane.z));
  const bent = Math.hypot(plane.x, plane.y) > 1e-5 || Math.abs(plane.w + camera.near) > 0.01 * Math.abs(camera.near) + 1e-4;
  return bent && !camera.reversedDepth && !camera.parent?.isArrayCamera ? plane : plane.set(0, 0, -1, 0);
}

// Something that adds to the picture takes no fog colour, and something that multiplies it fades to white.
function blendingOf({ blending, blendSrc, blendDst }) {
  const custom = blending === THREE.CustomBlending;
  if (blending === THREE.MultiplyBlending || (custom && (blendSrc === THREE.DstColorFactor || blendDst === THREE.SrcColorFactor))) return 'multiply';
  const adds = blending === THREE.AdditiveBlending || blending === THREE.SubtractiveBlending;
  return adds || (custom && blendDst === THREE.OneFactor) ? 'add' : 'cover';
}

// Runs `ours` with one of a scene's callbacks, whatever the project sets that to, now or later.
function alongWith(scene, name, ours, first) {
  let current;
  const set = (own) => {
    current = function (...given) {
      for (const step of first ? [ours, own] : [own, ours]) step.apply(this, given);
    };
  };
  set(scene[name]);
  Object.defineProperty(scene, name, { get: () => current, set, configurable: true });
}

// While a scene is drawn, `standIn(renderer, camera)` gives properties for it to have, and a step to take `afterwards`.
function whileDrawn(scene, standIn) {
  const known = Symbol.for('fogviewer.scene');
  if (scene[known]) return Object.assign(scene[known], scene[known].tier < TIER && { standIn, tier: TIER });
  scene[known] = { standIn, tier: TIER };
  const saved = [];
  alongWith(scene, 'onBeforeRender', (renderer, _, camera) => {
    const { afterwards, ...others } = scene.fog?.isFogviewer || scene.fogNode?.isFogviewer ? scene[known].standIn(renderer, camera) : {};
    saved.push([Object.fromEntries(Object.keys(others).map((name) => [name, scene[name]])), afterwards]);
    Object.assign(scene, others);
  }, false);
  alongWith(scene, 'onAfterRender', () => {
    const [own, afterwards] = saved.pop();
    Object.assign(scene, own);
    afterwards?.();
  }, true);
}

// The two colours of a scene's sky if it has no picture: its own, the renderer's clear colour, or else ours.
function skyColors(scene, fog, renderer) {
  if (scene.background) return [scene.background, scene.background];
  const clear = renderer.getClearColor(new THREE.Color());
  if (!fog.sky || !renderer.autoClear) return null;
  return clear.getHex() ? [clear, clear] : [fog.zenith, fog.horizon].map((color) => new THREE.Color(...numbers(color)));
}
