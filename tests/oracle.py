"""Independent answers: the density integrated numerically in float64, with no closed form."""

import numpy as np

from fogviewer import Scene

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(10)
# Panels that halve toward both ends of a stretch, since nearly all the fog may lie at either.
_HALVES = np.append(0, 0.5 ** np.arange(56, 0, -1))
_SHARES = (_HALVES[:-1, None] + np.diff(_HALVES)[:, None] * (_NODES + 1) / 2).ravel()
_SHARE_WEIGHTS = (np.diff(_HALVES)[:, None] * _WEIGHTS / 2).ravel()


def single(value):
    """As the GPU receives it."""
    return np.asarray(value, np.float32).astype(float)


def linear(color):
    return linear_of_levels(np.frombuffer(bytes.fromhex(color[1:]), np.uint8))


def linear_of_levels(levels):
    encoded = levels / 255
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def levels(light):
    """Unrounded 8-bit sRGB."""
    light = np.clip(light, 0, 1)
    return 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def extinction(layer, heights):
    above = heights - single(layer.base_height)
    above = np.maximum(above, 0) if layer.constant_below_base else above
    return layer.density * np.exp(np.minimum(-single(layer.falloff) * above, 600))


def _depth(layer, first, last, length):
    crossing = np.clip(single(layer.base_height), np.minimum(first, last), np.maximum(first, last))
    rise = np.abs(last - first)
    total = 0
    for end in (first, last):
        share = np.divide(np.abs(end - crossing), rise, out=np.full_like(rise, 0.5), where=rise > 0)
        for a, b in ((end, crossing), (crossing, end)):
            total = total + length * share * (extinction(layer, a[:, None] + np.outer(b - a, _SHARES)) @ _SHARE_WEIGHTS)
    return total


def transmittance(scene, ends, sky=False):
    """Rows of red, green and blue. `ends` are points, or unit directions to the sky."""
    eye, ends, start = single(scene.camera.position), single(ends), single(scene.fog.start_distance)
    span = np.full(len(ends), 1e14) if sky else np.linalg.norm(ends - eye, axis=1)
    climb = ends[:, 1] if sky else (ends[:, 1] - eye[1]) / np.maximum(span, 1e-30)
    first, last = eye[1] + climb * start, eye[1] + climb * span if sky else ends[:, 1]
    depths = [_depth(layer, first, last, np.maximum(span - start, 0)) for layer in (scene.fog, scene.haze)]
    if sky:
        for depth, layer in zip(depths, (scene.fog, scene.haze), strict=True):
            depth[climb <= 0] = np.inf if layer.density else 0
    past_fog = np.exp(-depths[0])
    if scene.fog.model == "surface":
        hidden = (
            climb <= 0 if sky else 100.0 ** np.minimum(-(last - single(scene.fog.base_height)) / scene.fog.height, 0)
        )
        past_fog = 1.0 - hidden
    tint = (550 / np.array([610, 550, 465])) ** scene.haze.blueness
    return np.maximum(past_fog[:, None] * np.exp(-np.outer(depths[1], tint)), 1 - scene.fog.max_opacity)


def toward_sun(scene):
    azimuth, elevation = np.radians([scene.sun.azimuth, scene.sun.elevation])
    return np.array([np.sin(azimuth) * np.cos(elevation), np.sin(elevation), -np.cos(azimuth) * np.cos(elevation)])


def airlight(scene, directions):
    lobe = np.maximum(unit(directions) @ toward_sun(scene), 0) ** scene.sun.glow_exponent
    strength = scene.sun.glow_strength * np.interp(scene.sun.elevation, (-6, 0), (0, 1))
    return linear(scene.fog.color) + strength * linear(scene.sun.color) * lobe[..., None]


def fogged(scene, colors, ends, sky=False):
    clear = transmittance(scene, ends, sky)
    return clear * colors + (1 - clear) * airlight(scene, ends if sky else single(ends) - single(scene.camera.position))


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def pixel_directions(scene, size):
    """Rows x columns x 3, for a camera that is not looking straight up or down."""
    width, height = size
    forward = unit(np.subtract(scene.camera.target, scene.camera.position))
    right = unit(np.cross(forward, (0, 1, 0)))
    rows, columns = np.mgrid[:height, :width, :1][:2] + 0.5
    scale = np.tan(np.radians(scene.camera.fov) / 2) * 2 / height
    return unit(forward + scale * (right * (columns - width / 2) - np.cross(right, forward) * (rows - height / 2)))


def random_scene(rng):
    """From the whole range of every fog parameter, ends included."""

    def wide(low, high):
        return rng.choice([0.0, high, *np.exp(rng.uniform(np.log(low), np.log(high), 8))])

    base = rng.choice([0.0, rng.uniform(-500, 3000), rng.uniform(-50_000, 50_000)])
    eye = np.array([*rng.uniform(-5000, 5000, 3)])
    eye[1] = base + rng.choice([-1, 1, 1, 1]) * wide(0.01, 20_000)
    changes = {
        "camera.position": eye,
        "camera.target": eye + rng.normal(size=3),
        "fog.start_distance": rng.choice([0, wide(0.1, 1e6)]),
        "fog.max_opacity": rng.choice([1, 1, 1, 0, rng.random(), rng.random()]),
        "haze.blueness": rng.uniform(0, 4),
        "sun.glow_exponent": wide(0.1, 10_000),
        "sun.glow_strength": wide(0.01, 100),
    }
    for layer, height in (("fog", base), ("haze", np.clip(base + rng.normal(0, 300), -50_000, 50_000))):
        changes |= {
            f"{layer}.density": wide(1e-8, 10),
            f"{layer}.falloff": wide(1e-7, 10),
            f"{layer}.base_height": height,
            f"{layer}.constant_below_base": bool(rng.random() < 0.4),
        }
    if rng.random() < 0.5:
        changes["haze.density"] = 0
    return Scene().changed(changes)
