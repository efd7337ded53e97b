"""A path tracer for one lamp in fog that absorbs nothing, over black ground at y = 0."""

import math
from typing import NamedTuple

import numpy as np


class Case(NamedTuple):
    density: float  # 1/m at the ground
    anisotropy: float
    lamp: tuple
    eye: tuple
    direction: tuple
    falloff: float = 0
    cone: float = 360
    axis: tuple = (0, -1, 0)
    softness: float = 0


def phase(cosine, g):
    return (1 - g * g) / (4 * math.pi * (1 + g * g - 2 * g * cosine) ** 1.5)


def beam(case, ways):
    """glTF's spot: the square of a ramp in the cosine, between an outer and an inner angle."""
    if case.cone >= 360:
        return 1
    outer, inner = (math.cos(math.radians(case.cone / 2 * share)) for share in (1, 1 - case.softness))
    return np.clip((ways @ case.axis - outer) / max(inner - outer, 1e-9), 0, 1) ** 2


def optical_depth(case, first, last, length):
    rise = case.falloff * np.abs(last - first) + 1e-12
    return length * case.density * np.exp(-case.falloff * np.minimum(first, last)) * -np.expm1(-rise) / rise


def turned(ways, g, random):
    share = (1 - g * g) / (1 - g + 2 * g * random.random(len(ways)))
    cosine = np.clip((1 + g * g - share**2) / (2 * g), -1, 1)[:, None]
    across = np.cross(ways, random.normal(size=ways.shape))
    return cosine * ways + np.sqrt(1 - cosine**2) * across / np.linalg.norm(across, axis=1, keepdims=True)


def scattered_once(case, places, ways, lengths, random):
    """Along each ray, by one sample that is even in the angle seen from the lamp."""
    to_lamp = np.subtract(case.lamp, places)
    nearest = np.sum(to_lamp * ways, axis=1)
    miss = np.linalg.norm(to_lamp - nearest[:, None] * ways, axis=1)
    first, last = np.arctan2(-nearest, miss), np.arctan2(lengths - nearest, miss)
    share = random.random(len(ways))  # Its square crowds them toward the start, where the phase function peaks.
    angle = first + (last - first) * share**2
    along, apart = nearest + miss * np.tan(angle), miss / np.cos(angle)
    points = places + along[:, None] * ways
    height = np.maximum(points[:, 1], 0)
    depth = optical_depth(case, places[:, 1], height, along) + optical_depth(case, case.lamp[1], height, apart)
    sent = beam(case, (points - case.lamp) / apart[:, None]) * phase(-np.sin(angle), case.anisotropy)
    return case.density * np.exp(-case.falloff * height - depth) * sent * 2 * share * (last - first) / miss


def radiance(case, paths=20_000, seed=0, orders=60):
    """In cd/m2 for one candela."""
    random, total = np.random.default_rng(seed), 0.0
    places, ways = (np.broadcast_to(np.array(one, float), (paths, 3)) for one in (case.eye, case.direction))
    for _ in range(orders):
        lengths = np.where(ways[:, 1] < 0, places[:, 1] / np.maximum(-ways[:, 1], 1e-9), 1e9)
        total += scattered_once(case, places, ways, lengths, random).sum()
        even = random.exponential(size=len(ways)) / (case.density * np.exp(-case.falloff * places[:, 1]) + 1e-30)
        thinning = case.falloff * ways[:, 1] + 1e-15
        free = np.where(even * thinning < 1, -np.log1p(-np.minimum(even * thinning, 1 - 1e-15)) / thinning, np.inf)
        going = free < lengths
        places, ways = places[going] + free[going, None] * ways[going], turned(ways[going], case.anisotropy, random)
    return total / paths


def illuminance(case, paths=20_000):
    """In lux for one candela, on level ground at the eye's place."""
    across = np.random.default_rng(1).normal(size=(paths, 3))
    ways = across / np.linalg.norm(across, axis=1, keepdims=True) + np.array([0, 1, 0])  # weighed by their cosines
    scattered = math.pi * radiance(case._replace(direction=ways / np.linalg.norm(ways, axis=1, keepdims=True)), paths)
    way, apart = np.subtract(case.eye, case.lamp), math.dist(case.eye, case.lamp)
    left = math.exp(-optical_depth(case, case.eye[1], case.lamp[1], apart))
    return scattered + left * beam(case, way / apart) * -way[1] / apart**3
