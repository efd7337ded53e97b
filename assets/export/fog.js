import * as THREE from 'three';

export const fogShader = /* glsl */ `
$source`;

const patched = new WeakSet();

/** Makes one of three.js's built-in materials draw this fog in place of the scene's own. */
export function patchMaterial(material) {
  if (patched.has(material) || material.isShaderMaterial) return material;
  patched.add(material);
  const earlierPatch = material.onBeforeCompile;
  const earlierKey = material.customProgramCacheKey();
  material.onBeforeCompile = (shader, renderer) => {
    earlierPatch.call(material, shader, renderer);
    const varying = 'varying vec3 vFogOffset;\n'; // from the eye, in world axes
    shader.vertexShader = varying + shader.vertexShader.replace(
      '#include <fog_vertex>',
      'vFogOffset = mvPosition.xyz * mat3(viewMatrix);',
    );
    // three.js fogs after sRGB encoding. This has to come earlier, while the light is still linear.
    shader.fragmentShader = varying + fogShader + shader.fragmentShader.replace(
      '#include <tonemapping_fragment>',
      `gl_FragColor.rgb = apply_fog(gl_FragColor.rgb, cameraPosition, cameraPosition + vFogOffset);
      #include <tonemapping_fragment>`,
    );
  };
  material.customProgramCacheKey = () => earlierKey + fogShader;
  material.fog = false;
  material.needsUpdate = true;
  return material;
}

/** A gradient sky behind everything, fogged so that it meets distant ground with no seam. */
export function createSky({
  zenith = new THREE.Color().fromArray($zenith),
  horizon = new THREE.Color().fromArray($horizon),
} = {}) {
  const material = new THREE.ShaderMaterial({
    uniforms: { zenith: { value: zenith }, horizon: { value: horizon } },
    side: THREE.BackSide,
    depthTest: false,
    depthWrite: false,
    vertexShader: /* glsl */ `
      varying vec3 vDirection;
      void main() {
        vDirection = position;
        gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0);
        gl_Position.z = 0.5 * gl_Position.w;
      }`,
    fragmentShader: fogShader + /* glsl */ `
      uniform vec3 zenith;
      uniform vec3 horizon;
      varying vec3 vDirection;
      void main() {
        float up = max(normalize(vDirection).y, 0.0);
        vec3 clearSky = mix(zenith, horizon, 1.0 / (1.0 + 3.0 * up + 22.0 * up * up));
        gl_FragColor = vec4(apply_fog_to_sky(clearSky, cameraPosition, vDirection), 1.0);
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
  });
  const sky = new THREE.Mesh(new THREE.BoxGeometry(), material);
  sky.frustumCulled = false;
  sky.renderOrder = -Infinity;
  sky.raycast = () => {};
  return sky;
}

/** Patches every material in the scene, and adds the sky, which it returns. */
export function addFog(scene, skyColors) {
  scene.traverse((object) => [object.material ?? []].flat().forEach(patchMaterial));
  const sky = createSky(skyColors);
  scene.add(sky);
  return sky;
}
