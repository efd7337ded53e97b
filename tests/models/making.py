"""Small glTF files, written from the specification."""

import base64
import io
import json
import struct
import zipfile

import numpy as np
from PIL import Image

SQUARE = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], "f4")  # It faces south.
FLOOR = SQUARE[:, (0, 2, 1)] * np.array([1, 1, -1], "f4")
UV = np.array([(0, 1), (1, 1), (1, 0), (0, 0)], "f4")
_KINDS = {"f4": 5126, "u4": 5125, "u2": 5123, "u1": 5121, "i2": 5122, "i1": 5120}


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
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data, **more):
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(data), **more)
        self.data += data + bytes(-len(data) % 4)
        return view

    def accessor(self, array, **more):
        """A number is an accessor already."""
        if isinstance(array, int):
            return array
        shape = {1: "SCALAR", 2: f"VEC{array.shape[-1]}", 3: "MAT4"}[array.ndim]
        own = {"componentType": _KINDS[array.dtype.str[1:]], "count": len(array), "type": shape}
        return self.add(
            "accessors", **own | ({} if "bufferView" in more else {"bufferView": self.view(array.tobytes())}) | more
        )

    def texture(self, uri, **sampler):
        sampling = {"sampler": self.add("samplers", **sampler)} if sampler else {}
        return {"index": self.add("textures", source=self.add("images", uri=uri), **sampling)}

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


def ball(radius, inward=False):
    """Corners and faces."""
    up, round_ = np.meshgrid(np.linspace(-1.57, 1.57, 9), np.linspace(0, 2 * np.pi, 13), indexing="ij")
    corners = radius * np.stack([np.cos(up) * np.sin(round_), np.sin(up), np.cos(up) * np.cos(round_)], axis=2)
    at = np.arange(up.size).reshape(up.shape)
    faces = np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[:-1, :-1], at[1:, 1:], at[1:, :-1]], 2).reshape(-1, 3)
    return corners.reshape(-1, 3).astype("f4"), faces[:, ::-1] if inward else faces


def corners_of(mesh):
    """Triangles x 3 x 3, in the file's coordinates."""
    return np.concatenate([part.positions[part.faces] for part in mesh.parts]) + mesh.origin


def areas_of(mesh):
    """Each triangle's normal, by its winding, times its area."""
    first, second, third = corners_of(mesh).transpose(1, 0, 2)
    return np.cross(second - first, third - first) / 2


def survey(path):
    """Rolling ground 100 m across and 310 m above the sea, at a place in UTM, with Z up."""
    x, y = np.mgrid[:11, :11].reshape(2, -1) * 10.0
    lines = [
        f"v {a + 400_000} {b + 5_200_000} {310 + 2 * np.sin(a / 9) * np.cos(b / 13):.3f}"
        for a, b in zip(x, y, strict=True)
    ]
    lines += [f"f {at} {at + 11} {at + 12} {at + 1}" for at in range(1, 111) if at % 11]
    path.write_text("\n".join(lines))
    return path


def shed(path):
    """A floor 40 m across, and a roof over its middle, 6 m up, with a slot from north to south."""
    file = Gltf()
    slab = file.mesh(FLOOR)
    file.node(mesh=slab, scale=[20, 1, 20])
    for side in (-1, 1):
        file.node(mesh=slab, translation=[side * 5.5, 6, 0], scale=[4.5, 1, 10])
    return file.save(path)


def boxes(path, *corners, albedo=0.5, file=None):
    """Solid boxes, each from its lowest corner to its highest."""
    file, cube = file or Gltf(), np.array(list(np.ndindex(2, 2, 2)), "f4") - 0.5
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    faces = [(a, b, c, a, c, d) for a, b, c, d in sides]
    mesh = file.mesh(cube, faces, {"pbrMetallicRoughness": {"baseColorFactor": [albedo] * 3 + [1]}})
    for low, high in np.array(corners, float):
        file.node(mesh=mesh, translation=((low + high) / 2).tolist(), scale=(high - low).tolist())
    return str(file.save(path))


GROUND = (-300, -1, -300), (300, 0, 300)


def room(window=False, wall=0.1):
    """Boxes round a room 8 m square and 3 m high, with its floor at 0. A window is in its east wall."""
    far, top = 4 + wall, 3 + wall
    found = [((-far, -wall, -far), (far, 0, far)), ((-far, 3, -far), (far, top, far)), ((-far, 0, -4), (-4, 3, 4))]
    found += [((-far, 0, 4), (far, 3, far)), ((-far, 0, -far), (far, 3, -4))]
    east = [(0, -4, 1, 4), (2.4, -4, 3, 4), (1, -4, 2.4, -1), (1, 1, 2.4, 4)] if window else [(0, -4, 3, 4)]
    return found + [((4, low, north), (far, high, south)) for low, north, high, south in east]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path
