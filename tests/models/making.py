"""Small glTF files, written from the specification."""

import base64
import io
import json
import struct

import numpy as np
from PIL import Image

SQUARE = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], "f4")  # It faces south.
FLOOR = SQUARE[:, (0, 2, 1)] * np.array([1, 1, -1], "f4")
UV = np.array([(0, 1), (1, 1), (1, 0), (0, 0)], "f4")
_KINDS = {"f4": 5126, "u4": 5125, "u2": 5123, "u1": 5121}


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8).repeat(16, 0).repeat(16, 1)).save(file, "PNG")
    return file.getvalue()


def data_uri(data):
    return f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"


class Gltf:
    def __init__(self):
        self.data = b""
        lists = "nodes", "meshes", "accessors", "bufferViews", "materials", "textures", "images"
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]} | {name: [] for name in lists}

    def add(self, kind, **item):
        self.json[kind].append(item)
        return len(self.json[kind]) - 1

    def accessor(self, array):
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=array.nbytes)
        self.data += array.tobytes() + bytes(-array.nbytes % 4)
        shape = f"VEC{array.shape[1]}" if array.ndim == 2 else "SCALAR"
        return self.add(
            "accessors", bufferView=view, componentType=_KINDS[array.dtype.str[1:]], count=len(array), type=shape
        )

    def texture(self, uri):
        return {"index": self.add("textures", source=self.add("images", uri=uri))}

    def mesh(self, corners=SQUARE, faces=(0, 1, 2, 0, 2, 3), material=None, **attributes):
        attributes = {name: self.accessor(array) for name, array in {"POSITION": corners, **attributes}.items()}
        primitive = {"attributes": attributes, "indices": self.accessor(np.array(faces, "u4").ravel())}
        if material is not None:
            primitive["material"] = self.add("materials", **material)
        return self.add("meshes", primitives=[primitive])

    def node(self, **node):
        self.json["scenes"][0]["nodes"].append(self.add("nodes", **node))
        return self

    def save(self, path):
        buffer = {"byteLength": len(self.data)} | ({} if path.suffix == ".glb" else {"uri": data_uri(self.data)})
        text = json.dumps({"buffers": [buffer]} | self.json).encode()
        if path.suffix == ".glb":
            text += b" " * (-len(text) % 4)
            body = (
                struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
            )
            text = struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(text)
        return path


def shed(path):
    """A floor 40 m across, and a roof over its middle, 6 m up, with a slot from north to south."""
    file = Gltf()
    slab = file.mesh(FLOOR)
    file.node(mesh=slab, scale=[20, 1, 20])
    for side in (-1, 1):
        file.node(mesh=slab, translation=[side * 5.5, 6, 0], scale=[4.5, 1, 10])
    return file.save(path)
