// Everyday situations in a three.js project. Each builds a scene, and may give a camera, or a step to take after a first
// frame. Unless it says otherwise, the eye is at the fog's base and a dark grey wall stands 200 m ahead.
import * as THREE from 'three';

const GREY = new THREE.Color(0.05, 0.05, 0.05);
const basic = (more) => new THREE.MeshBasicMaterial({ color: GREY, ...more });
const wall = (material = basic(), away = 200) => new THREE.Mesh(new THREE.PlaneGeometry(400, 400, 8, 8), material).translateZ(-away);
const ground = (material = basic()) => new THREE.Mesh(new THREE.PlaneGeometry(2000, 2000, 20, 20).rotateX(-Math.PI / 2), material);
const looking = (from, to, camera = new THREE.PerspectiveCamera(20, 1, 1, 1e6)) => {
  camera.position.set(...from);
  camera.lookAt(...to);
  return camera;
};
const upward = () => looking([0, 10, 0], [0, 110, -100]);
const red = (Kind, ...given) => Object.assign(new Kind(...given), { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
const redCanvas = () => {
  const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
  Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 32, 32);
  return canvas;
};
const over = (more) => ({ scene, addFog }) => addFog(scene.add(wall(), wall(more(), 100)));

export const forEveryRenderer = {
  plain: ({ scene, addFog }) => addFog(scene.add(wall())),
  'added later': ({ scene, addFog }) => ({ fog: addFog(scene), later: () => scene.add(wall()) }),
  cloned: ({ scene, addFog }) => {
    addFog(scene.add(wall()));
    return { later: () => scene.add(wall(scene.children[0].material.clone())).remove(scene.children[0]) };
  },
  standard: ({ scene, addFog }) => addFog(scene.add(wall(new THREE.MeshStandardMaterial({ color: 0, emissive: GREY })))),
  sprite: ({ scene, addFog }) => {
    addFog(scene.add(new THREE.Sprite(new THREE.SpriteMaterial({ color: GREY })).translateZ(-200)));
    scene.children[0].scale.setScalar(100);
  },
  additive: over(() => basic({ color: 0, blending: THREE.AdditiveBlending, transparent: true })),
  multiply: over(() => basic({ color: 0xffffff, blending: THREE.MultiplyBlending, premultipliedAlpha: true, transparent: true })),
  glass: ({ scene, addFog }) => {
    const glass = new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0 });
    addFog(scene.add(wall(), wall(glass, 100), new THREE.AmbientLight(0))); // With no light, WebGPURenderer draws it black.
  },
  'fog off': ({ scene, addFog }) => addFog(scene.add(wall(basic({ fog: false })))),
  'shared with a clear scene': ({ scene, addFog }) => {
    addFog(scene.add(wall()));
    return { later: () => ({ scene: new THREE.Scene().add(wall(scene.children[0].material)) }) };
  },
  orthographic: ({ scene, addFog }) => {
    addFog(scene.add(ground()));
    return { camera: looking([0, 100, 0], [0, 0, -1e-3], new THREE.OrthographicCamera(-500, 500, 500, -500, 1, 1000)) };
  },
  'scaled rig': ({ scene, addFog }) => {
    const camera = new THREE.PerspectiveCamera(20, 1, 1, 1e6);
    addFog(scene.add(wall(), new THREE.Group().add(camera)));
    camera.parent.scale.setScalar(10);
    return { camera };
  },
  'changed settings': ({ scene, addFog }) => {
    const fog = addFog(scene.add(wall()));
    return { later: () => Object.assign(fog.settings, { density: 0.01, color: new THREE.Color('#ff8040') }) && null };
  },
  'called again': ({ scene, addFog }) => ({ fog: addFog(scene.add(wall())), later: () => addFog(scene, { density: 0.01, color: '#ff8040' }) }),
  'second export': ({ scene, addFog, second }) => ({ fog: addFog(scene.add(wall())), later: () => second.addFog(scene) }),
  blended: ({ scene, addFog, mixFog, second }) => addFog(scene.add(wall()), mixFog({ ...second.preset, density: 0.0025 }, { ...second.preset, density: 0.04 }, 0.5)),
  'red background': ({ scene, addFog }) => ({ fog: addFog(Object.assign(scene, { background: new THREE.Color('red') })), camera: upward() }),
  'red picture': ({ scene, addFog }) => ({ fog: addFog(scene), camera: upward(), _: scene.background = red(THREE.CanvasTexture, redCanvas()) }),
  'red cube': ({ scene, addFog }) => ({ fog: addFog(scene), camera: upward(), _: scene.background = red(THREE.CubeTexture, Array.from({ length: 6 }, redCanvas)) }),
  'no background': ({ scene, addFog }) => ({ fog: addFog(scene, { zenith: '#ff0000', horizon: '#ff0000' }), camera: upward() }),
  'no trace': ({ scene, addFog }) => {
    for (const _ of [1, 2]) addFog(scene);
    return {
      later: () => {
        if (scene.children.length || scene.background || scene.backgroundNode) throw new Error('the sky left a trace');
        scene.overrideMaterial = basic({ color: 0xffffff, side: THREE.DoubleSide });
      },
    };
  },
  'own callback': ({ scene, addFog }) => {
    addFog(scene.add(wall(basic({ color: 0xffffff }))));
    scene.onBeforeRender = () => scene.children[0].material.color.copy(GREY);
  },
  'own sun': ({ scene, lit }) => {
    const sun = new THREE.DirectionalLight('#ff8040', 2 * Math.PI);
    sun.position.set(0, 1, -2);
    lit.addFog(scene.add(wall()), { sun, ambient: new THREE.AmbientLight('#4080ff', Math.PI / 4) });
  },
};

// These have modules of their own, which are loaded last, since they then take over from the smooth ones.
const HALF_THE_FOG = { position: [0, 0, -100], size: [400, 400, 100], density: 0.005, softness: 0, box: 1 };
export const forRicherLooks = {
  'end distance': async ({ scene, load }) => {
    (await load(3)).addFog(Object.assign(scene, { background: new THREE.Color('red') }).add(wall(basic(), 150).translateY(160)));
    return { camera: upward() };
  },
  'bank added later': async ({ scene, load }) => {
    const fog = (await load(4)).addFog(scene.add(wall()), { formContrast: [0, 0, 0], formShade: [0, 0, 0], density: 0.0025, wisps: 0 });
    return { later: () => fog.settings.banks.push(HALF_THE_FOG) && null };
  },
  'smooth after marched': ({ scene, addFog }) => addFog(scene.add(wall())),
  'bank blended away': async ({ scene, load, preset }) => {
    const { addFog, mixFog } = await load(4);
    addFog(scene.add(wall()), mixFog({ banks: [HALF_THE_FOG] }, preset, 1));
  },
};

const shaderMaterial = (ending) => new THREE.ShaderMaterial({
  fog: true,
  uniforms: { fogColor: { value: new THREE.Color() }, fogDensity: { value: 0 }, fogNear: { value: 0 }, fogFar: { value: 0 } },
  vertexShader: '#include <fog_pars_vertex>\nvoid main() {\n#include <begin_vertex>\n#include <project_vertex>\n#include <fog_vertex>\n}',
  fragmentShader: `#include <fog_pars_fragment>\nvoid main() {\n${ending}\n#include <fog_fragment>\n}`,
});

export const forWebGL = {
  Line2: async ({ scene, addFog }) => {
    const [{ Line2 }, { LineGeometry }, { LineMaterial }] = await Promise.all(['Line2', 'LineGeometry', 'LineMaterial'].map((name) => import(`three/addons/lines/${name}.js`)));
    addFog(scene.add(new Line2(new LineGeometry().setPositions([-30, 0, -200, 30, 0, -200]), new LineMaterial({ color: GREY, linewidth: 20, fog: true }))));
  },
  ShaderMaterial: ({ scene, addFog }) => addFog(scene.add(wall(shaderMaterial('gl_FragColor = vec4(vec3(0.05), 1.0);\n#include <tonemapping_fragment>\n#include <colorspace_fragment>')))),
  'ShaderMaterial in sRGB': ({ scene, addFog }) => addFog(scene.add(wall(shaderMaterial('gl_FragColor = vec4(vec3(0.2478), 1.0);')))),
  'patched by hand': ({ scene, addFog, patchMaterial }) => {
    addFog(scene.add(wall(patchMaterial(new THREE.ShaderMaterial({ fragmentShader: 'void main() { gl_FragColor = vec4(vec3(0.05), 1.0);\n#include <colorspace_fragment>\n}' })))));
  },
  'onBeforeCompile later': ({ scene, addFog }) => {
    addFog(scene.add(wall()));
    return { later: () => Object.assign(scene.children[0].material, { onBeforeCompile: () => {}, needsUpdate: true }) && null };
  },
  "three.js's own fog": ({ scene }) => Object.assign(scene.add(wall()), { fog: new THREE.FogExp2('#00ff00', 1) }) && null,
  Sky: async ({ scene, addFog }) => {
    const sky = new (await import('three/addons/objects/Sky.js')).Sky();
    sky.scale.setScalar(1000);
    sky.material.fragmentShader = sky.material.fragmentShader.replace('vec4( texColor, 1.0 )', 'vec4(1.0, 0.0, 0.0, 1.0)');
    return { fog: addFog(scene.add(sky)), camera: upward() };
  },
  Reflector: async ({ scene, addFog }) => {
    const { Reflector } = await import('three/addons/objects/Reflector.js');
    const lake = new Reflector(new THREE.PlaneGeometry(1000, 1000, 10, 10), { color: new THREE.Color(0.5, 0.5, 0.5) }).rotateX(-Math.PI / 2);
    return { fog: addFog(scene.add(lake, wall())), camera: looking([0, 60, 0], [0, 0, -120]) };
  },
};
