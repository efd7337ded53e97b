"""Builds the world of the `blocky-view` preset. From the project's root: .venv/bin/python -m scripts.make_blocks

Saved pictures know that file by its content, so another world needs another name.
"""

import io
import json
import struct

import numpy as np
from PIL import Image

from fogviewer.files import ASSETS
from fogviewer.terrain.noise import fractal, white

SIDE, HEIGHT, SEA = 160, 48, 6  # blocks of 1 m
AIR, GRASS, SOIL, STONE, SAND, WOOD, LEAVES, TURF_EDGE = range(8)
COLORS = {
    GRASS: (98, 142, 62),
    SOIL: (126, 92, 64),
    STONE: (128, 128, 130),
    SAND: (208, 196, 148),
    WOOD: (98, 76, 48),
    LEAVES: (58, 108, 46),
    TURF_EDGE: (126, 92, 64),
}


def world() -> np.ndarray:
    """Blocks by x, y and z."""
    land = fractal(256, 7, 8, 64, 0.45)[:SIDE, :SIDE]
    land = (land - land.min()) / np.ptp(land)
    inland = np.clip((SIDE / 2 - np.hypot(*(np.indices(land.shape) - SIDE / 2))) / 14, 0, 1)
    tops = (1 + inland * (1 + 30 * land**2.4)).astype(int)
    depth = tops[:, None] - np.arange(HEIGHT)[:, None]
    blocks = np.select([depth < 0, depth == 0, depth < 3], [AIR, GRASS, SOIL], STONE)
    blocks[(blocks > AIR) & (tops <= SEA)[:, None]] = SAND
    chance = white(256, 8)[:SIDE, :SIDE] - 0.05 * fractal(256, 9, 8, 16)[:SIDE, :SIDE] ** 3
    for x, z in np.argwhere((chance < 0.0005) & (tops > SEA + 1)).tolist():
        top = tops[x, z] + 5 + (x + z) % 3
        if min(x, z) > 2 and max(x, z) < SIDE - 3 and WOOD not in blocks[x - 3 : x + 4, :, z - 3 : z + 4]:
            for reach, rows in ((2, slice(top - 2, top)), (1, slice(top, top + 2))):
                blocks[x - reach : x + reach + 1, rows, z - reach : z + reach + 1] = LEAVES
            blocks[x - 1 : x + 2 : 2, top + 1, z - 1 : z + 2 : 2] = AIR
            blocks[x, tops[x, z] + 1 : top, z] = WOOD
    return blocks


def faces(blocks: np.ndarray) -> dict[int, np.ndarray]:
    """For each material, quads as four corners of x, y, z, u and v. Those in a row are joined."""
    quads: dict[int, list] = {kind: [] for kind in COLORS}
    padded = np.pad(blocks, 1, constant_values=STONE)
    for axis, way in ((axis, way) for axis in range(3) for way in (1, -1)):
        seen = blocks * (np.roll(padded, -way, axis)[1:-1, 1:-1, 1:-1] == AIR)
        seen[:, : SEA - 1] = AIR  # The water hides these.
        seen[(seen == GRASS) & (axis != 1)] = TURF_EDGE
        along, up = (2, 1) if axis == 0 else (0, 1) if axis == 2 else (0, 2)
        rows = np.pad(seen.transpose(axis, up, along), ((0, 0), (0, 0), (1, 1)))
        edges = np.argwhere(np.diff(rows) != 0).tolist()
        for (plane, row, start), (_, _, end) in zip(edges, edges[1:], strict=False):  # noqa: RUF007
            if kind := rows[plane, row, start + 1]:
                quad = np.zeros((4, 5), int)
                quad[:, axis] = plane + (way > 0)
                quad[:, along], quad[:, up] = (start, end, end, start), (row, row, row + 1, row + 1)
                quad[:, 3], quad[:, 4] = quad[:, along], SIDE - quad[:, up]
                outward = np.cross(quad[1, :3] - quad[0, :3], quad[2, :3] - quad[0, :3])[axis] * way > 0
                quads[kind].append(quad if outward else quad[::-1])
    return {kind: np.array(found) for kind, found in quads.items() if found}


def picture(kind: int) -> bytes:
    noise = np.round(4 * white(16, 20 + kind)) / 4
    noise = 0.7 * noise[:1] + 0.3 * noise if kind == WOOD else noise
    pixels = np.multiply.outer(0.72 + 0.5 * noise if kind == LEAVES else 0.86 + 0.24 * noise, COLORS[kind])
    if kind == TURF_EDGE:
        fringe = np.arange(16)[:, None] < 2.5 + 3 * noise[5]
        pixels[fringe] = np.multiply.outer(0.86 + 0.24 * noise, COLORS[GRASS])[fringe]
    Image.fromarray(pixels.astype(np.uint8)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def glb(quads: dict[int, np.ndarray]) -> bytes:
    data, views, accessors, primitives, images = bytearray(), [], [], [], []

    def view(content: bytes, **more: int) -> int:
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content), **more})
        data.extend(content + bytes(-len(content) % 4))
        return len(views) - 1

    def accessor(values: np.ndarray, kind: str, **more: object) -> int:
        is_index = kind == "SCALAR"
        padded = values.astype("<u2") if is_index else np.pad(values, ((0, 0), (0, 4 - values.shape[1]))).astype("u1")
        at = view(padded.tobytes(), **({} if is_index else {"byteStride": 4}))
        accessors.append(
            {"bufferView": at, "componentType": 5123 if is_index else 5121, "count": len(values), "type": kind, **more}
        )
        return len(accessors) - 1

    for number, (kind, found) in enumerate(quads.items()):
        places, uvs = np.hsplit(found.reshape(-1, 5), [3])
        indices = (4 * np.arange(len(found))[:, None] + (0, 1, 2, 0, 2, 3)).ravel()
        bounds = {"min": places.min(axis=0).tolist(), "max": places.max(axis=0).tolist()}
        attributes = {"POSITION": accessor(places, "VEC3", **bounds), "TEXCOORD_0": accessor(uvs, "VEC2")}
        primitives.append({"attributes": attributes, "indices": accessor(indices, "SCALAR"), "material": number})
        images.append({"bufferView": view(picture(kind)), "mimeType": "image/png"})
    document = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_mesh_quantization"],
        "extensionsRequired": ["KHR_mesh_quantization"],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "translation": [-SIDE / 2, 0, -SIDE / 2]}],
        "meshes": [{"primitives": primitives}],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorTexture": {"index": at}, "metallicFactor": 0}}
            for at in range(len(images))
        ],
        "textures": [{"source": at, "sampler": 0} for at in range(len(images))],
        "samplers": [{"magFilter": 9728}],
        "images": images,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


if __name__ == "__main__":
    (ASSETS / "models" / "fogviewer-blocks.glb").write_bytes(glb(faces(world())))
