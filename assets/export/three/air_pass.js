// The air is marched for fewer rays than there are pixels, before the scene is drawn. Each material then reads it.
const MOST_SHADOWS = 4;
const screen = new THREE.Mesh(new THREE.PlaneGeometry(2, 2));
screen.frustumCulled = false;
const screenMaterial = (fragmentShader, uniforms) => new THREE.ShaderMaterial({
  glslVersion: THREE.GLSL3,
  vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.5, 1.0); }',
  fragmentShader,
  uniforms: Object.fromEntries(uniforms.map((name) => [name, { value: null }])),
  depthTest: false,
});

// A function that says how much of a light reaches a place, from whichever kind of map three.js has drawn for it.
function shadowLookup(light, name) {
  const compares = !!light.shadow.map.depthTexture.compareFunction;
  const read = (place, depth) => (compares ? `texture($${name}, vec$${light.isPointLight ? 4 : 3}($${place}, $${depth}))` : `step(0.0, own.w * (texture($${name}, $${place}).r - $${depth}))`);
  const lookup = light.isPointLight ? `
    vec3 way = at.xyz, size = abs(way);
    float ahead = max(max(size.x, size.y), size.z), depth = own.x + own.y / ahead;
    return depth > 0.0 && depth < 1.0 ? $${read('way', 'depth')} : 1.0;` : `
    vec3 mapped = at.xyz / at.w;
    return at.w > 0.0 && clamp(mapped, 0.0, 1.0) == mapped ? $${read('mapped.xy', '(mapped.z + own.x)')} : 1.0;`;
  return `
    uniform highp sampler$${light.isPointLight ? 'Cube' : '2D'}$${compares ? 'Shadow' : ''} $${name};
    uniform mat4 $${name}Matrix;
    uniform vec4 $${name}Depth;
    float $${name}At(vec3 place) {
      vec4 at = $${name}Matrix * vec4(place, 1.0), own = $${name}Depth;$${lookup}
    }`;
}

function shadowUniforms(light, name) {
  const { matrix, bias, map, camera: { near, far, reversedDepth } } = light.shadow;
  const way = reversedDepth ? -1 : 1;
  const depth = light.isPointLight ? [(reversedDepth ? near : far) * way / (far - near) + way * bias, -way * near * far / (far - near)] : [way * bias, 0];
  return { [name]: map.depthTexture, [`$${name}Matrix`]: matrix, [`$${name}Depth`]: [...depth, 0, way] };
}

const marchers = new Map();
function marcherFor(lights) {
  const lookups = Object.entries(lights).map(([name, light]) => shadowLookup(light, name)).join('');
  const lamps = Object.keys(lights).filter((name) => name !== 'sun').map((name, at) => `index == $${at} ? $${name}At(place) : `).join('');
  const key = used.size + lookups;
  if (!marchers.has(key)) {
    const source = /* glsl */ `
      uniform highp sampler2D table, ranges, sheet, solid, ground;
      uniform vec4 fogviewerValues[$${SETTINGS / 4}];
      $${lookups}
      #define SUNLIGHT(place) $${lights.sun ? 'sunAt(place)' : '1.0'}
      #define LAMPLIGHT(index, place) ($${lamps}1.0)
$march
      $${rayOfPixel}
      layout(location = 0) out vec4 light; // scattered, and the fog's transmittance
      layout(location = 1) out vec4 extent; // the range, the fog's span and the whole transmittance

      void main() {
        FogviewerSettings settings = fogviewer_settings();
        float range = texelFetch(ranges, ivec2(gl_FragCoord.xy), 0).r;
        vec3 start, end;
        fogviewer_ray(vec3(0.0), true, start, end);
        // Each of nine neighbours takes its own ninth of a step, so that the blur cancels their grain.
        vec2 place = mod(floor(gl_FragCoord.xy), 3.0);
        settings.jitter = (3.0 * mod(place.x + place.y, 3.0) + mod(place.x + 2.0 * place.y, 3.0) + fogviewer_jitter(gl_FragCoord.xy)) / 9.0;
        FogviewerMarch march = fogviewer_march(settings, start, range > 0.0 ? start + normalize(end) * range : end, float(range == 0.0));
        light = vec4(march.scattered, exp(-march.fog_depth));
        extent = vec4(range > 0.0 ? range * settings.metres_per_unit : 1e9, min(march.fog_span, 1e9), march.transmittance.g);
      }`;
    const own = Object.entries(lights).flatMap(([name, light]) => Object.keys(shadowUniforms(light, name)));
    marchers.set(key, screenMaterial(source, ['table', 'ranges', 'sheet', 'solid', 'ground', 'fogviewerValues', ...own]));
  }
  return marchers.get(key);
}

const blurring = screenMaterial(/* glsl */ `
  uniform highp sampler2D lights, extents;
  layout(location = 0) out vec4 light;
  layout(location = 1) out vec4 extent;
  $${likeness}

  void main() {
    ivec2 middle = ivec2(gl_FragCoord.xy), last = textureSize(lights, 0) - 1;
    extent = texelFetch(extents, middle, 0);
    vec3 sums = vec3(0.0);
    light = vec4(0.0);
    for (int tap = 0; tap < 9; tap++) {
      ivec2 side = ivec2(tap % 3, tap / 3) - 1, at = clamp(middle + side, ivec2(0), last);
      vec4 other = texelFetch(lights, at, 0), far = texelFetch(extents, at, 0);
      float weight = (side.x == 0 ? 1.0 : 0.7) * (side.y == 0 ? 1.0 : 0.7) * fogviewer_likeness(other, far, extent.x);
      light += weight * other;
      sums += weight * vec3(far.w, far.z, 1.0);
    }
    light /= sums.z;
    extent.w = sums.x / sums.z;
  }`, ['lights', 'extents']);

// Gives the textures of the air in front of whatever `drawRanges` draws.
function marchAir(renderer, fog, scene, camera, own, size, drawRanges) {
  const wanted = fog.settings.quality < 1.5 ? 4 : fog.settings.quality < 3 ? 3 : 2;
  const step = Math.min(wanted, Math.max(Math.floor(size[1] / 240), 1)); // A small picture has few rays to spare.
  const [width, height] = size.map((side) => Math.ceil(side / step));
  const options = { type: THREE.FloatType, minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter };
  own.ranges ??= new THREE.WebGLRenderTarget(1, 1, { ...options, format: THREE.RedFormat });
  own.airs ??= [0, 1].map(() => new THREE.WebGLRenderTarget(1, 1, { ...options, count: 2, depthBuffer: false }));
  for (const target of [own.ranges, ...own.airs]) target.setSize(width, height);
  drawRanges(own.ranges);

  const { shadowed, sun } = forMarch(fog, scene, camera, renderer.shadowMap.enabled ? MOST_SHADOWS : 0);
  const lights = { ...(sun && { sun }), ...Object.fromEntries(shadowed.map((light, at) => [`lamp$${at}`, light])) };
  const draw = (material, values, target) => {
    for (const [name, value] of Object.entries(values)) material.uniforms[name].value = value;
    renderer.setRenderTarget(target);
    renderer.render(Object.assign(screen, { material }), new THREE.Camera());
  };
  const shadows = Object.assign({}, ...Object.entries(lights).map(([name, light]) => shadowUniforms(light, name)));
  const fogviewerValues = viewInto(new Float32Array(SETTINGS), camera, new THREE.Vector4(0, 0, width, height));
  draw(marcherFor(lights), { ...noises, ...shadows, table: fog.table, ranges: own.ranges.texture, ground: fog.ground ?? LEVEL_GROUND, fogviewerValues }, own.airs[0]);
  draw(blurring, { lights: own.airs[0].textures[0], extents: own.airs[0].textures[1] }, own.airs[1]);
  return own.airs[1].textures;
}
