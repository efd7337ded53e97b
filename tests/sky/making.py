"""Sky pictures for the tests."""

import numpy as np
import OpenImageIO
from PIL import Image

from tests import oracle


def directions(columns):
    """Rows x columns x 3, for a picture whose middle faces north."""
    rows, across = (np.indices((columns // 2, columns)) + 0.5) * 2 * np.pi / columns
    return np.dstack([-np.sin(rows) * np.sin(across), np.cos(rows), np.sin(rows) * np.cos(across)])


def toward(bearing, elevation):
    bearing, elevation = np.radians([bearing, elevation])
    return np.array([np.sin(bearing) * np.cos(elevation), np.sin(elevation), -np.cos(bearing) * np.cos(elevation)])


def even(color, columns=256):
    return np.full((columns // 2, columns, 3), oracle.linear(color), np.float32)


def with_spot(light, bearing, elevation, radiance, degrees=1.0):
    inside = directions(light.shape[1]) @ toward(bearing, elevation) > np.cos(np.radians(degrees))
    return np.where(inside[..., None], radiance, light).astype(np.float32)


def save(path, light, kind="float", tile=0, **options):
    if path.suffix in (".png", ".jpg"):
        Image.fromarray(oracle.levels(light).round().astype(np.uint8)).save(path, **options)
    else:
        spec, file = (
            OpenImageIO.ImageSpec(*light.shape[1::-1], light.shape[2], kind),
            OpenImageIO.ImageOutput.create(str(path)),
        )
        spec.tile_width = spec.tile_height = tile
        assert file.open(str(path), spec) and file.write_image(np.ascontiguousarray(light, np.float32)) and file.close()
    return path
