/** Colours are linear light. Any of them may also be a THREE.Color, and a direction a THREE.Vector3. */
export const preset = Object.freeze($preset);

export const moments = [$moments];

// Where each setting lies among the uniforms, and how it blends.
const FIELDS = {
$fields};
const PACKED = $packed; // four-vectors
const SKY = { zenith: $zenith, horizon: $horizon };
const OPTIONS = ['sun', 'ambient', 'sky', 'zenith', 'horizon'];

const numbers = (value) => value.toArray?.() ?? (typeof value === 'string' ? new THREE.Color(value).toArray() : value);

/** Part of the way from one set of settings to another: a share of 0 is the first, and 1 is the second. */
export function mixFog(first, second, share) {
  const along = (a, b) => a + (b - a) * share;
  return Object.fromEntries(Object.entries(FIELDS).map(([name, [, kind]]) => {
    const [a, b] = [first, second].map((settings) => numbers(settings[name] ?? preset[name]));
    if (!Array.isArray(a)) return [name, kind === 'ratio' && a > 0 && b > 0 ? a * (b / a) ** share : along(+a, +b)];
    const mixed = new THREE.Vector3(...a.map((part, axis) => along(part, b[axis])));
    const up = new THREE.Vector3(...numbers(first.up ?? preset.up));
    if (kind === 'direction') mixed.addScaledVector(up, 0.001 * share * (1 - share)).normalize();
    return [name, mixed.toArray()];
  }));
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
    this.isFogExp2 = 'fogviewer'; // A key of its own, so that no program from before this module is used for it.
    this.set({});
  }

  set(options) {
    const unknown = Object.keys(options).find((name) => !(name in FIELDS) && !OPTIONS.includes(name));
    if (unknown) throw new Error('addFog: there is no setting named ' + unknown);
    const { sun = null, ambient = null, sky = true, zenith = SKY.zenith, horizon = SKY.horizon, ...settings } = options;
    return Object.assign(this, { sun, ambient, sky, zenith, horizon, settings: { ...structuredClone(preset), ...settings } });
  }

  clone() {
    return Object.assign(new FogviewerFog(), this, { settings: { ...this.settings } });
  }

  /** Writes the settings into an array, with those that the game's own lights decide. */
  pack(values) {
    const settings = { ...this.settings };
    const radiance = (light) => light.color.toArray().map((part) => light.visible * part * light.intensity / Math.PI);
    if (this.sun) {
      const [from, to] = [this.sun, this.sun.target].map((end) => end?.getWorldPosition(new THREE.Vector3()) ?? new THREE.Vector3());
      Object.assign(settings, { sunDirection: from.sub(to), sunLight: radiance(this.sun), sunSharpness: 1, skyTurn: 0 });
    }
    if (this.ambient) settings.skyLight = radiance(this.ambient);
    for (const [name, [at]] of Object.entries(FIELDS)) values.set([numbers(settings[name])].flat(), at);
  }
}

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

// While a scene is drawn, `standIn(renderer)` gives properties for it to have. It has its own at all other times.
function whileDrawn(scene, standIn) {
  const known = Symbol.for('fogviewer.scene');
  if (scene[known]) return;
  scene[known] = true;
  const saved = [];
  alongWith(scene, 'onBeforeRender', (renderer) => {
    const others = scene.fog?.isFogviewer || scene.fogNode?.isFogviewer ? standIn(renderer) : {};
    saved.push(Object.fromEntries(Object.keys(others).map((name) => [name, scene[name]])));
    Object.assign(scene, others);
  }, false);
  alongWith(scene, 'onAfterRender', () => Object.assign(scene, saved.pop()), true);
}

// The two colours of a scene's sky if it has no picture: its own, the renderer's clear colour, or else ours.
function skyColors(scene, fog, renderer) {
  if (scene.background) return [scene.background, scene.background];
  const clear = renderer.getClearColor(new THREE.Color());
  if (!fog.sky || !renderer.autoClear) return null;
  return clear.getHex() ? [clear, clear] : [fog.zenith, fog.horizon].map((color) => new THREE.Color(...numbers(color)));
}
