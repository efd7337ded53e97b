import * as THREE from 'three/webgpu';
import * as TSL from 'three/tsl';

$shared
// WebGPURenderer draws with WebGL where it must, so the fog is here in both languages.
const wgsl = TSL.wgslFn(/* wgsl */ `
  fn fogviewer_node(a: mat4x4f, b: mat4x4f, c: mat4x4f, d: mat4x4f, eye: vec3f, end: vec4f) -> mat3x3f {
    let settings = fogviewer_settings(a, b, c, d);
    var air = fogviewer_air(settings, eye, end.xyz);
    if (end.w == 0.0) { air = fogviewer_air_to_sky(settings, eye, end.xyz); }
    return mat3x3f(air.transmittance, air.scattered, vec3f(0.0));
  }`, [TSL.wgsl(`
$wgsl`)]);

const glsl = TSL.glslFn(/* glsl */ `
  mat3 fogviewer_node(mat4 a, mat4 b, mat4 c, mat4 d, vec3 eye, vec4 end) {
    FogviewerSettings settings = fogviewer_settings(a, b, c, d);
    FogviewerAir air;
    if (end.w == 0.0) air = fogviewer_air_to_sky(settings, eye, end.xyz);
    else air = fogviewer_air(settings, eye, end.xyz);
    return mat3(air.transmittance, air.scattered, vec3(0.0));
  }`, [TSL.glsl(`
$glsl`)]);

/** For a fog from addFog: nodes for the transmittance and the scattered light, in front of a material or the sky. */
export function airOf(fog, builder, toSky = false) {
  const { vec3, vec4, positionView, cameraWorldMatrix: camera } = TSL;
  const [a, b, c, d] = fog.uniforms.settings;
  const { plane, orthographic } = fog.uniforms;
  const inView = toSky ? camera.transpose().mul(vec4(TSL.normalWorldGeometry, 0)).xyz : positionView;
  const eye = toSky ? vec3(0) : vec3(inView.xy.mul(orthographic), 0);
  const ray = toSky ? orthographic.mix(inView, vec3(0, 0, -1)) : inView.sub(eye);
  const share = plane.xyz.dot(eye).add(plane.w).negate().div(plane.xyz.dot(ray).max(1e-9)).max(0);
  const start = camera.mul(vec4(eye.add(ray.mul(toSky ? share : share.min(1))), 1)).xyz;
  const end = camera.mul(toSky ? vec4(ray, 0) : vec4(inView, 1));
  const air = (builder.renderer.backend.isWebGLBackend ? glsl : wgsl)({ a, b, c, d, eye: start, end }).toVar();
  return { transmittance: air.element(0), scattered: air.element(1) };
}

function createFog() {
  const fog = new FogviewerFog();
  const values = new Float32Array(64);
  const each = (value, update) => TSL.uniform(value).setGroup(TSL.renderGroup).onRenderUpdate(update);
  fog.uniforms = {
    settings: [0, 16, 32, 48].map((at) => each(new THREE.Matrix4(), (_, self) => {
      fog.pack(values);
      return self.value.fromArray(values, at);
    })),
    plane: each(new THREE.Vector4(), ({ camera }, self) => startPlane(camera, self.value)),
    orthographic: each(0, ({ camera }) => +!!camera.isOrthographicCamera),
    zenith: TSL.uniform(new THREE.Color()).setGroup(TSL.renderGroup),
    horizon: TSL.uniform(new THREE.Color()).setGroup(TSL.renderGroup),
    up: each(new THREE.Vector3(), (_, self) => self.value.fromArray(numbers(fog.settings.up))),
  };
  fog.node = TSL.Fn((builder) => {
    const { transmittance, scattered } = airOf(fog, builder);
    const added = { cover: scattered, add: TSL.vec3(0), multiply: transmittance.oneMinus() }[blendingOf(builder.material)];
    const fogged = TSL.output.rgb.mul(transmittance).add(added);
    if (!(builder.material.transmission > 0 || builder.material.transmissionNode)) return TSL.vec4(fogged, TSL.output.a);
    // What shows through glass has been fogged already.
    const through = TSL.diffuseColor.rgb.mul(TSL.transmission).mul(TSL.metalness.oneMinus());
    return TSL.vec4(TSL.output.rgb.mul(through.mix(transmittance, 1)).add(added.mul(through.mul(0.96).oneMinus())), TSL.output.a);
  })();
  const rise = TSL.normalWorldGeometry.dot(fog.uniforms.up).max(0);
  fog.plainSky = rise.mul(22).add(3).mul(rise).add(1).reciprocal().mix(fog.uniforms.zenith, fog.uniforms.horizon);
  fog.skies = new WeakMap();
  return Object.assign(fog.node, { isFogviewer: true, fog }).fog;
}

function skyNode(background) {
  if (background.isNode) return background;
  if (background.isCubeTexture) return TSL.cubeTexture(background);
  const allRound = [THREE.EquirectangularReflectionMapping, THREE.EquirectangularRefractionMapping].includes(background.mapping);
  return TSL.texture(background, allRound ? TSL.equirectUV(TSL.backgroundRotation.mul(TSL.normalWorldGeometry).xyz) : TSL.screenUV.flipY());
}

/** As addFog in fog.js, with the same options. It sets scene.fogNode, and returns the fog. */
export function addFog(scene, options = {}) {
  const fog = (scene.fogNode?.isFogviewer ? scene.fogNode.fog : createFog()).set({ ...structuredClone(preset), ...SKY, ...options });
  scene.fogNode = fog.node;
  whileDrawn(scene, (renderer) => {
    const { fog } = scene.fogNode;
    let sky = scene.backgroundNode ?? (scene.background?.isTexture ? scene.background : null);
    if (scene.overrideMaterial || sky?.isFogviewer) return {};
    if (!sky) {
      const colors = skyColors(scene, fog, renderer);
      if (!colors) return {};
      [fog.uniforms.zenith.value, fog.uniforms.horizon.value] = colors;
      sky = fog.plainSky;
    }
    if (!fog.skies.has(sky)) {
      fog.skies.set(sky, Object.assign(TSL.Fn((builder) => {
        const { transmittance, scattered } = airOf(fog, builder, true);
        // three.js multiplies all of a background by its intensity, and the fog must be left out of that.
        return TSL.vec3(skyNode(sky)).mul(transmittance).add(scattered.div(TSL.backgroundIntensity.max(1e-6)));
      })(), { isFogviewer: true }));
    }
    return { backgroundNode: fog.skies.get(sky) };
  });
  return fog;
}
