"""A glTF file's JSON, and the arrays that it points to."""

import base64
import json
import struct
from functools import cache
from typing import Any

import numpy as np

from fogviewer.errors import InputError
from fogviewer.models.pieces import MAX_TRIANGLES, check_triangles
from fogviewer.models.sources import MAX_BYTES, Sources

Json = dict[str, Any]

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5124: "<i4", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
MESHOPT = "EXT_meshopt_compression", "KHR_meshopt_compression"


def extension(item: Json, name: str) -> Json:
    return item.get("extensions", {}).get(name, {})


def as_shares(values: np.ndarray) -> np.ndarray:
    """Normalized integers as floats."""
    return values if values.dtype.kind == "f" else np.maximum(values / np.float32(np.iinfo(values.dtype).max), -1)


class Document:
    def __init__(self, data: bytes, sources: Sources) -> None:
        self._sources, self._bytes_left = sources, MAX_BYTES
        text, self._binary_chunk = _chunks(data) if data.startswith(b"glTF") else (data, memoryview(b""))
        try:
            self.json: Json = json.loads(text.rstrip(b"\0") if self._binary_chunk else text)
        except ValueError as error:
            raise InputError(f"is not glTF, or is damaged: {error}") from None
        version = str(self.json.get("asset", {}).get("version", 1 if isinstance(self.json.get("meshes"), dict) else 2))
        _check_version(version.partition(".")[0])
        for item in self.all("buffers") + self.all("images"):
            if "uri" in item and not item["uri"].startswith("data:"):
                sources.find(item["uri"])  # so that the fingerprint does not depend on which of them are drawn
        self.view, self.array, self._buffer = cache(self._view), cache(self._array), cache(self._read_buffer)

    def all(self, kind: str) -> list[Json]:
        return self.json.get(kind, [])

    def item(self, kind: str, index: int) -> Json:
        if not 0 <= index < len(self.all(kind)):
            raise InputError(f"is damaged: it names number {index} of its {kind}, which is not there")
        return self.all(kind)[index]

    def numbers(self, accessor: int, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """What some of an accessor's rows stand for."""
        values = self.array(accessor)[rows]
        return as_shares(values) if self.item("accessors", accessor).get("normalized") else values

    def _read_buffer(self, index: int) -> memoryview:
        if (uri := self.item("buffers", index).get("uri")) is None:
            return self._binary_chunk
        if uri.startswith("data:"):
            return memoryview(embedded(uri))
        if not (file := self._sources.find(uri)):
            raise InputError(self._sources.why_not_found(uri))
        return memoryview(self._sources.read(file))

    def _view(self, index: int) -> memoryview:
        view = self.item("bufferViews", index)
        packed = next(filter(None, (extension(view, name) for name in MESHOPT)), None)
        stored = packed or view
        start, length = stored.get("byteOffset", 0), stored["byteLength"]
        data = self._buffer(stored["buffer"])[start : start + length]
        if len(data) < length:
            raise InputError(f"{self.item('buffers', stored['buffer']).get('uri', '')[:40]} is cut short".strip())
        if not packed:
            return data
        import meshopt

        count, stride = packed["count"], packed["byteStride"]
        self._spend(count * stride)
        rows = meshopt.decode_gltf_buffer(bytes(data), count, stride, packed["mode"], packed.get("filter"))
        return rows.data.cast("B")

    def _array(self, index: int) -> np.ndarray:
        """As it is stored: a row for each element."""
        accessor = self.item("accessors", index)
        shape, kind = (accessor["count"], _WIDTHS[accessor["type"]]), accessor["componentType"]
        if shape[0] > 3 * MAX_TRIANGLES:
            check_triangles(shape[0])
        sparse = accessor.get("sparse")
        if sparse or "bufferView" not in accessor:
            self._spend(4 * shape[0] * shape[1])
        values = (
            self._strided(accessor, shape, kind) if "bufferView" in accessor else np.zeros(shape, _COMPONENTS[kind])
        )
        if sparse:
            rows = self._strided(sparse["indices"], (sparse["count"], 1), sparse["indices"]["componentType"])
            values = values.copy()
            values[rows[:, 0]] = self._strided(sparse["values"], (sparse["count"], shape[1]), kind)
        return values

    def _strided(self, place: Json, shape: tuple[int, int], kind: int) -> np.ndarray:
        dtype = np.dtype(_COMPONENTS[kind])
        stride = self.item("bufferViews", place["bufferView"]).get("byteStride") or shape[1] * dtype.itemsize
        return np.ndarray(
            shape, dtype, self.view(place["bufferView"]), place.get("byteOffset", 0), (stride, dtype.itemsize)
        )

    def _spend(self, size: int) -> None:
        self._bytes_left -= abs(size)
        if self._bytes_left < 0:
            raise InputError(f"unpacks to over {MAX_BYTES / 1e9:g} GB, which is the limit")


def embedded(uri: str) -> bytes:
    return base64.b64decode(uri.partition(",")[2] + "==")


def _check_version(version: str) -> None:
    if version != "2":
        raise InputError(f"is glTF {version[:9]}, and only glTF 2 can be read; convert it, or export it again")


def _chunks(data: bytes) -> tuple[bytes, memoryview]:
    """A GLB's JSON, and its binary chunk."""
    version, length, json_length = struct.unpack_from("<III", data.ljust(16), 4)
    if len(data) < min(length, 20):
        raise InputError("is cut short")
    _check_version(str(version))
    if len(data) < length:
        raise InputError("is cut short")
    return data[20 : 20 + json_length], memoryview(data)[28 + json_length :]
