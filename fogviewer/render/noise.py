"""Noise for placing samples, with no pattern and no clumps."""

from functools import cache

import numpy as np

from fogviewer.terrain.noise import white

_SIDE = 128  # as in shaders/passes/march.frag


@cache
def blue_noise() -> np.ndarray:
    """Bytes that repeat: white noise, with its low frequencies taken out and its values evened up, in turn."""
    frequency = np.hypot(np.fft.fftfreq(_SIDE)[:, None], np.fft.rfftfreq(_SIDE))
    noise = white(_SIDE, 0)
    for _ in range(4):
        high = np.fft.irfft2(np.fft.rfft2(noise) * np.minimum(frequency / 0.45, 1) ** 2)
        noise = high.argsort(axis=None).argsort().reshape(noise.shape) / _SIDE**2
    return (noise * 256).astype(np.uint8)
