import * as THREE from 'three/webgpu';
import * as TSL from 'three/tsl';

$shared
$marched
// WebGPURenderer draws with WebGL where it must, so the fog is here in both languages.
const sources = {
  wgsl: () => TSL.wgsl(`
$wgsl`),
  glsl: () => TSL.glsl(`
$glsl`),
};

// A call of that source. It takes the settings and the textures first.
class AirNode extends THREE.Node {
  constructor(inputs) {
    super('mat3');
    [this.nodes, this.kinds] = [0, 1].map((part) => inputs.map((input) => input[part]));
  }

  generate(builder) {
    const isGlsl = builder.renderer.backend.isWebGLBackend;
    (builder.fogviewerSource ??= sources[isGlsl ? 'glsl' : 'wgsl']()).build(builder);
    const given = this.kinds.flatMap((kind, at) => (isGlsl && kind === 'sampler' ? [] : [this.nodes[at].build(builder, kind)]));
    return `fogviewer_node($${given.join(', ')})`;
  }
}

/** For a fog from addFog: nodes for the transmittance and the scattered light, in front of a material or the sky. */
export function airOf(fog, builder, toSky = false) {
  const { vec3, vec4, positionView } = TSL;
  const { settings, camera, plane, orthographic } = fog.uniforms;
  const inView = toSky ? camera.transpose().mul(vec4(TSL.normalWorldGeometry, 0)).xyz : positionView;
  const eye = toSky ? vec3(0) : vec3(inView.xy.mul(orthographic), 0);
  const ray = toSky ? orthographic.mix(inView, vec3(0, 0, -1)) : inView.sub(eye);
  const share = plane.xyz.dot(eye).add(plane.w).negate().div(plane.xyz.dot(ray).max(1e-9)).max(0);
  const start = camera.mul(vec4(eye.add(ray.mul(toSky ? share : share.min(1))), 1)).xyz;
  const end = camera.mul(toSky ? vec4(ray, 0) : vec4(inView, 1));
  const behind = TIER && !toSky ? skyToward(fog, camera.mul(vec4(ray, 0)).xyz.normalize()) : vec3(0);
  const air = TSL.nodeObject(new AirNode([...settings, [start, 'vec3'], [end, 'vec4'], [behind, 'vec3'], [TSL.screenCoordinate.xy, 'vec2']])).toVar();
  return { transmittance: air.element(0), scattered: air.element(1) };
}

function plainSky(fog, direction) {
  const rise = direction.dot(fog.uniforms.up).max(0);
  return rise.mul(22).add(3).mul(rise).add(1).reciprocal().mix(fog.uniforms.zenith, fog.uniforms.horizon);
}

// What things fade into at the end distance: the scene's picture of its sky, or its colours.
function skyToward(fog, direction) {
  if (fog.picture?.isCubeTexture) return TSL.cubeTexture(fog.picture, direction, 0).rgb;
  return fog.picture ? TSL.texture(fog.picture, TSL.equirectUV(direction), 0).rgb : plainSky(fog, direction);
}

// More settings than a few matrices hold are in a texture.
function texturesOf(fog) {
  fog.table = new THREE.DataTexture(new Float32Array(4 * 3 * 256), 256, 3, THREE.RGBAFormat, THREE.FloatType);
  fog.textures = [fog.table, ...(TIER > 1 ? [noises.sheet, noises.solid, LEVEL_GROUND] : [])].map((texture) => TSL.texture(texture));
  return [...fog.textures.map((node) => [node, 'property']), ...(TIER > 1 ? [[fog.textures[1], 'sampler']] : [])];
}

function createFog() {
  const fog = new FogviewerFog();
  const values = new Float32Array(64);
  const each = (value, update) => TSL.uniform(value).setGroup(TSL.renderGroup).onRenderUpdate(update);
  fog.uniforms = {
    settings: TIER ? texturesOf(fog) : [0, 16, 32, 48].map((at) => [each(new THREE.Matrix4(), (_, self) => {
      fog.pack(values);
      return self.value.fromArray(values, at);
    }), 'mat4']),
    camera: each(new THREE.Matrix4(), ({ camera }, self) => viewToWorld(camera, self.value)),
    plane: each(new THREE.Vector4(), ({ camera }, self) => startPlane(camera, self.value)),
    orthographic: each(0, ({ camera }) => +!!camera.isOrthographicCamera),
    zenith: TSL.uniform(new THREE.Color(...SKY.zenith)).setGroup(TSL.renderGroup),
    horizon: TSL.uniform(new THREE.Color(...SKY.horizon)).setGroup(TSL.renderGroup),
    up: each(new THREE.Vector3(), (_, self) => self.value.fromArray(numbers(fog.settings.up))),
  };
  fog.plainSky = plainSky(fog, TSL.normalWorldGeometry);
  return withNewNode(fog);
}

// A new node has every material compiled again.
function withNewNode(fog) {
  fog.node = TSL.Fn((builder) => {
    const { transmittance, scattered } = airOf(fog, builder);
    const added = { cover: scattered, add: TSL.vec3(0), multiply: transmittance.oneMinus() }[blendingOf(builder.material)];
    const fogged = TSL.output.rgb.mul(transmittance).add(added);
    if (!(builder.material.transmission > 0 || builder.material.transmissionNode)) return TSL.vec4(fogged, TSL.output.a);
    // What shows through glass has been fogged already.
    const through = TSL.diffuseColor.rgb.mul(TSL.transmission).mul(TSL.metalness.oneMinus());
    return TSL.vec4(TSL.output.rgb.mul(through.mix(transmittance, 1)).add(added.mul(through.mul(0.96).oneMinus())), TSL.output.a);
  })();
  fog.parts = TIER > 1 ? used.size : 0;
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
  const fog = kept(scene.fogNode?.fog) ?? createFog();
  scene.fogNode = fog.set(optionsFor(fog, options)).node;
  whileDrawn(scene, (renderer, camera) => {
    const { fog } = scene.fogNode;
    const picture = scene.background?.isTexture ? scene.background : undefined;
    if (fog.tier && picture !== fog.picture) scene.fogNode = withNewNode(Object.assign(fog, { picture })).node;
    if (fog.tier > 1) {
      forMarch(fog, scene, camera, 0);
      if (fog.parts < used.size) scene.fogNode = withNewNode(fog).node;
      fog.textures[3].value = fog.ground ?? LEVEL_GROUND;
    } else if (fog.tier) {
      fog.pack(fog.table.image.data);
      fog.table.needsUpdate = true;
    }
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
