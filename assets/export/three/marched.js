// The fog's two textures, as PNGs. Until they have been decoded, its layer is smooth.
const NOISES = { sheet: '$sheet', solid: '$solid' };
const noises = Object.fromEntries(Object.keys(NOISES).map((name) => {
  const options = { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, minFilter: THREE.LinearFilter, generateMipmaps: false, flipY: false };
  return [name, Object.assign(new THREE.Texture(), options)];
}));

/** It resolves once the fog can have its form. */
export const ready = Promise.all(Object.entries(NOISES).map(async ([name, text]) => {
  const file = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], { type: 'image/png' });
  Object.assign(noises[name], { image: await createImageBitmap(file, { colorSpaceConversion: 'none' }), needsUpdate: true });
}));

const LEVEL_GROUND = Object.assign(new THREE.DataTexture(new Uint8Array(4)), { needsUpdate: true });

/** Adds the preset's lamps to a scene as real lights, which then light your surfaces too. Returns their group. */
export function addLamps(scene, settings = preset) {
  const group = new THREE.Group();
  for (const { position, direction, cone, softness, light, radius } of settings.lamps) {
    const brightest = Math.max(...light, 1e-9);
    const [color, intensity] = [new THREE.Color(...light).multiplyScalar(1 / brightest), brightest * settings.exposure / settings.metresPerUnit ** 2];
    const lamp = cone < 180 ? new THREE.SpotLight(color, intensity, 0, cone * Math.PI / 360, softness) : new THREE.PointLight(color, intensity);
    lamp.position.fromArray(position);
    lamp.userData.fogviewer = { cone, softness, radius, direction };
    if (lamp.target) lamp.add(lamp.target).target.position.fromArray(direction);
    group.add(lamp);
  }
  scene.add(group);
  return group;
}

// The large parts of the march are compiled when they are first used, and those of the moments from the start.
const used = new Set();
function noteUsed({ billows, wisps, followGround, banks, lamps, lit }) {
  const form = { PATTERN: billows + wisps, MIST: followGround, VOLUMES: banks.length };
  const parts = { ...form, FORM: Object.values(form).some(Boolean), LAMPS: lamps.length, LIT: lit };
  for (const name in parts) if (parts[name]) used.add(name);
}
for (const { settings } of [{ settings: preset }, ...moments]) noteUsed(settings);

// What a frame's march needs: the settings, the lists, and the lights whose shadows fall in the fog.
function forMarch(fog, scene, camera, mostShadows) {
  const settings = fog.current();
  const now = performance.now() / 1000;
  if (fog.animate) fog.blown.addScaledVector(new THREE.Vector3(...numbers(settings.wind)), Math.min(now - (fog.blownAt ?? now), 0.25));
  fog.blownAt = now;
  settings.drift = fog.blown.clone().add(new THREE.Vector3(...numbers(settings.drift)));
  if (!noises.solid.image || !noises.sheet.image) Object.assign(settings, { billows: 0, wisps: 0 });

  const [lights, eye] = [[], placeOf(camera)];
  if (fog.lights) scene.traverseVisible((object) => object.isLight && object.intensity > 0 && lights.push(object));
  const sun = fog.sun ?? (mostShadows && lights.find((light) => light.isDirectionalLight && light.castShadow));
  if (sun) settings.sunDirection = wayOf(sun).negate();
  const seeming = (light) => placeOf(light).distanceTo(eye) / light.intensity ** 0.25;
  const own = lights.filter((light) => light.isPointLight || light.isSpotLight).sort((a, b) => seeming(a) - seeming(b)).slice(0, MOST.lamps);
  const hasMap = (light) => light?.castShadow && light.shadow.map?.depthTexture;
  const shadowed = own.filter(hasMap).slice(0, mostShadows);
  let hasLamps = false; // even ones that are switched off
  if (fog.lights) scene.traverse((object) => { hasLamps ||= object.isPointLight || object.isSpotLight; });
  if (hasLamps) {
    settings.lamps = [...new Set([...shadowed, ...own])].map((light) => ({
      softness: light.penumbra ?? 0,
      ...light.userData.fogviewer,
      ...(light.isSpotLight && { direction: wayOf(light), cone: light.angle * 360 / Math.PI, softness: light.penumbra }),
      position: placeOf(light),
      light: light.color.clone().multiplyScalar(light.intensity * settings.metresPerUnit ** 2 / settings.exposure),
    }));
  }

  noteUsed(settings);
  fog.table ??= new THREE.DataTexture(new Float32Array(4 * 3 * 256), 256, 3, THREE.RGBAFormat, THREE.FloatType);
  Object.entries(LISTS).forEach(([name, usual], row) => {
    const items = settings[name].slice(0, MOST[name]);
    items.forEach((item, at) => fog.table.image.data.set(Object.keys(usual).flatMap((field) => numbers(item[field] ?? usual[field])), 1024 * (row + 1) + 12 * at));
    settings[name.replace(/s$$/, 'Count')] = items.length;
  });
  settings.sunShadows = +!!(mostShadows && hasMap(sun));
  fog.pack(fog.table.image.data.subarray(0, 1024), 0, settings);
  fog.table.needsUpdate = true;
  return { settings, shadowed, sun: settings.sunShadows ? sun : null };
}
