"""An image, laid on the land's own grid."""

import math
import re
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from rasterio.enums import ColorInterp

from fogviewer import formats
from fogviewer.errors import InputError
from fogviewer.settings.linking import terrain_fingerprint
from fogviewer.terrain.reading import gdal
from fogviewer.terrain.reading.georeference import Grid
from fogviewer.terrain.reading.source import Findings, Progress
from fogviewer.terrain.reading.tiles import naming

SIDE = 4096  # texels
MOST_PIXELS = 32_768**2  # that lie on the land
_MOST_AT_ONCE = {"WEBP": 150e6}  # It cannot be read in parts.
_STRIP_PIXELS = 2**21
_NAMED_BANDS = (r"red|(sr_)?b0?4", r"green|(sr_)?b0?3", r"blue|(sr_)?b0?2")
_GROUND, _SNOW = 0.09, 0.62  # albedos
_ORIENTATION = 0x0112  # in EXIF


@dataclass(frozen=True, eq=False)
class Drape:
    texels: np.ndarray  # sRGB and alpha, over all of the land. Where alpha is 0, so is the colour.
    gain: float  # from its linear light to an albedo
    findings: Findings
    fingerprint: str | None


def read_drape(path: Path, bands: tuple[int, int, int] | None, land: Grid | None, progress: Progress) -> Drape:
    with naming(str(path)), np.errstate(all="ignore"):
        if not path.is_file():
            raise InputError("no such file")
        if path.suffix.lower() not in formats.IMAGES:
            raise InputError(f"is not a kind of image that is read: {', '.join(formats.IMAGES)}")
        with gdal.session(path) as name:
            findings = Findings()
            texels = _texels(name, bands, land, findings, progress)
    # Satellite images come dark, to leave room for clouds. They are brought part of the way up to usual ground.
    sample = texels[::16, ::16].reshape(-1, 4)
    light = np.mean((sample[sample[:, 3] > 0, :3] / 255) ** 2.2) if sample[:, 3].any() else 1
    return Drape(texels, float(np.clip(_GROUND / max(light, 1e-6), _SNOW, 2)), findings, terrain_fingerprint(path))


def _texels(
    path: Path, bands: tuple[int, int, int] | None, land: Grid | None, findings: Findings, progress: Progress
) -> np.ndarray:
    with gdal.opened(path) as header:
        grid, driver, no_data = Grid.of(header), header.driver, header.nodata
        indexes, (rows, columns) = _chosen_bands(header, bands, findings), map(range, header.shape)
        orientation = int(header.tags().get("EXIF_Orientation", "1").strip()[:1] or 1) if driver == "JPEG" else 1
        if header.width * header.height > (most := _MOST_AT_ONCE.get(driver, math.inf)):
            raise InputError(f"is past the limit of {most / 1e6:.0f} megapixels for its kind; save it as a TIFF")
    if grid and land:
        rows, columns = grid.part_under(land, margin=2)
        if not (rows and columns):
            raise InputError("lies elsewhere on the earth: no part of it covers the land")
    elif grid:
        findings.note("The land does not say where it lies, so the image was stretched to fit it.")
    if len(rows) * len(columns) > MOST_PIXELS:
        raise InputError(f"is {len(columns)} x {len(rows)} pixels, past the limit of {MOST_PIXELS / 1e6:,.0f} million")
    step = min(math.ceil(max(len(rows), len(columns)) / (SIDE + 8)), len(rows), len(columns))
    rows, columns = (span[: len(span) // step * step] for span in (rows, columns))
    with ExitStack() as files:
        dataset = files.enter_context(gdal.isolated(path, driver))
        planes = _reduced(dataset, files, indexes, no_data, rows, columns, step, progress)
    planes = _as_bytes(planes, measured=grid is not None, findings=findings)
    if grid and land:
        own = grid.part(rows, columns).coarser(step, step)
        across, down = np.ptp(own.box_round(land), axis=0)
        longest = min(max(across, down, 64), SIDE)
        extent = land.cell * (land.columns, land.rows)
        width, height = np.maximum(np.round(longest * extent / extent.max()), 2).astype(int).tolist()
        planes = own.resampled(planes, land.resized(height, width))
        if (covered := np.count_nonzero(planes[3]) / planes[3].size) < 0.9:
            findings.note(f"It covers {covered:.0%} of the land.")
    picture = Image.merge("RGBA", [Image.fromarray(plane) for plane in planes])
    picture.getexif()[_ORIENTATION] = 1 if grid else orientation
    ImageOps.exif_transpose(picture, in_place=True)
    if max(picture.size) > SIDE:
        picture = picture.resize([min(side, SIDE) for side in picture.size], Image.Resampling.BILINEAR)
    return np.asarray(picture)


def _chosen_bands(header: Any, bands: tuple[int, int, int] | None, findings: Findings) -> list[int]:
    """For red, green and blue, or one for grey or a palette."""
    if bands:
        if max(bands) > header.count:
            raise InputError(f"has no band {max(bands)}, only {header.count}; correct terrain.image_bands")
        return list(bands)
    if header.count < 3:
        return [1]
    names = [(description or "").lower() for description in header.descriptions]
    for labels in (names, [kind.name for kind in header.colorinterp]):
        found = [[at for at, label in enumerate(labels, 1) if re.fullmatch(name, label)] for name in _NAMED_BANDS]
        if all(found):
            return [numbers[0] for numbers in found]
    # Satellites order their bands by wavelength, and the newer ones have one before blue.
    in_order = header.count == 3 or (header.count == 4 and header.dtypes[0] == "uint8")
    guess = [1, 2, 3] if in_order else [3, 2, 1] if header.count < 7 else [4, 3, 2]
    findings.guesses["terrain.image_bands"] = "Its bands {}, {} and {} were taken as red, green and blue.".format(
        *guess
    )
    return guess


def _reduced(
    dataset: Any,
    files: ExitStack,
    indexes: list[int],
    no_data: float | None,
    rows: range,
    columns: range,
    step: int,
    progress: Progress,
) -> np.ndarray:
    """Red, green, blue and 0 or 1 for whether they are known, in the file's own type."""
    read, masks = gdal.row_reader(dataset, files, indexes), gdal.masks(dataset, Path(dataset.name), files)
    table = (
        np.array(list(dataset.colormap(1).values()), np.uint8).T
        if dataset.colorinterp[0] == ColorInterp.palette
        else None
    )
    kind = np.dtype(dataset.dtypes[0] if table is None else np.uint8)
    if no_data is None and kind != np.uint8 and dataset.crs:
        no_data = 0  # round a satellite's swath
    planes = np.empty((4, len(rows) // step, len(columns) // step), kind if kind.itemsize < 4 else np.float32)
    at_once = max(_STRIP_PIXELS // len(columns) // step, 1) * step
    for top in range(0, len(rows), at_once):
        progress(top / len(rows))
        part, out = rows[top : top + at_once], planes[:, top // step : (top + at_once) // step]
        bands = read(part, columns)
        unknown = [mask(part, columns) == 0 for mask in masks]
        unknown += [(bands == no_data).all(axis=0)] if no_data is not None else []
        unknown += [~np.isfinite(bands).all(axis=0)] if kind.kind == "f" else []
        if table is not None:
            bands = table[:, np.minimum(bands[0], table.shape[1] - 1)]
            unknown, bands = [*unknown, bands[3] == 0], bands[:3]
        out[:3] = gdal.block_means(bands, step) + (0.5 if kind.kind != "f" else 0)
        out[3] = gdal.block_means(np.any(unknown, axis=0).view(np.uint8)[None], step)[0] == 0 if unknown else 1
    if dataset.tags(1, ns="IMAGE_STRUCTURE").get("NBITS", "8") in "124" and table is None:
        planes[:3] *= 255 // (2 ** int(dataset.tags(1, ns="IMAGE_STRUCTURE")["NBITS"]) - 1)
    return planes


def _as_bytes(planes: np.ndarray, measured: bool, findings: Findings) -> np.ndarray:
    """`measured` says that it may hold a sensor's readings, and not levels that were made for a screen."""
    known = planes[3] > 0
    if not known.any():
        raise InputError("is empty where it covers the land")
    levels = planes if planes.dtype == np.uint8 else np.empty(planes.shape, np.uint8)
    if levels is not planes:
        stride = max(max(known.shape) // 300, 1)
        sample = planes[:3, ::stride, ::stride][:, known[::stride, ::stride]]
        dark, bright = np.percentile(sample if sample.size else planes[:3, known], (0.5, 99.5))
        black, gamma = 0.0, 1.0
        if planes.dtype == np.uint16 and (not measured or bright > 40_000):
            white = 65_535.0
        elif 2 < bright <= 255:
            white = 255.0
        else:
            black, gamma = max(dark - 0.03 * (bright - dark), 0) if dark < bright else 0, 1 / 1.6
            white = 1.15 * (bright - black) + black or 1.0
            findings.note(f"Its values from {black:,.5g} to {white:,.5g} were stretched from black to white.")
        for level, plane in zip(levels[:3], planes, strict=False):
            shares = np.nan_to_num((plane.astype(np.float32) - np.float32(black)) / np.float32(white - black))
            level[:] = np.clip(shares, 0, 1, out=shares) ** gamma * 255 + 0.5
    levels[3] = 255
    levels *= known
    return levels
