"""The triangles of one glTF primitive, morphed and skinned as they are at rest."""

import numpy as np

from fogviewer.models.gltf.document import Document, Json, as_shares, extension
from fogviewer.models.pieces import check_triangles, cofactors, compacted

DRACO = "KHR_draco_mesh_compression"
_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_ALWAYS_SHARES = "COLOR_", "WEIGHTS_"  # Their integers are normalized even if the file does not say so.


def triangle_count(document: Document, primitive: Json) -> int:
    """From the JSON alone. It is 0 for points and lines."""
    if "POSITION" not in primitive["attributes"]:
        return 0
    corners = document.item("accessors", primitive.get("indices", primitive["attributes"]["POSITION"]))["count"]
    return max({_TRIANGLES: corners // 3, _STRIP: corners - 2, _FAN: corners - 2}.get(primitive.get("mode", 4), 0), 0)


class Primitive:
    """It has only the vertices that its faces use, since many primitives may share one long list."""

    def __init__(self, document: Document, primitive: Json, weights: tuple[float, ...]) -> None:
        self._document, self._accessors = document, primitive["attributes"]
        self._morphs = [one for one in zip(weights, primitive.get("targets", ()), strict=False) if one[0]]
        self._unpacked: dict[str, np.ndarray] = {}
        if packed := extension(primitive, DRACO):
            faces, count = self._unpack_draco(packed), len(self._unpacked["POSITION"])
        else:
            count = len(document.array(self._accessors["POSITION"]))
            corners = document.array(primitive["indices"])[:, 0] if "indices" in primitive else np.arange(count)
            faces = _faces(corners, primitive.get("mode", _TRIANGLES))
        self._used, self.faces = compacted(faces, count)

    def attribute(self, name: str) -> np.ndarray | None:
        if name not in self._accessors:
            return None
        document, accessor = self._document, self._accessors[name]
        values = (self._unpacked[name] if name in self._unpacked else document.array(accessor))[self._used]
        if document.item("accessors", accessor).get("normalized") or name.startswith(_ALWAYS_SHARES):
            values = as_shares(values)
        for weight, target in self._morphs:
            if name in target:
                moves, values = document.numbers(target[name], self._used), values.astype(float)
                values[:, : moves.shape[1]] += float(weight) * moves
        return values

    def posed(self, joints: np.ndarray | None) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        """Its faces, positions and normals, once each vertex has followed its joints' matrices."""
        positions, normals = self.attribute("POSITION"), self.attribute("NORMAL")
        assert positions is not None
        if joints is None:
            return self.faces, positions, normals
        matrices, total = np.zeros((len(positions), 3, 4)), np.zeros(len(positions))
        for number in range(len(self._accessors)):
            which, weights = self.attribute(f"JOINTS_{number}"), self.attribute(f"WEIGHTS_{number}")
            for joint, weight in () if which is None or weights is None else zip(which.T, weights.T, strict=True):
                matrices += weight[:, None, None] * joints[np.where(weight > 0, joint, 0).astype(int), :3]
                total += weight
        matrices = np.where(total[:, None, None] > 0, matrices / total[:, None, None], joints[0, :3])
        turning, mirrored = cofactors(matrices[..., :3])
        return (
            self.faces[:, ::-1] if mirrored.mean() > 0.5 else self.faces,
            np.einsum("nij,nj->ni", matrices[..., :3], positions) + matrices[..., 3],
            None if normals is None else np.einsum("ni,nij->nj", normals, turning),
        )

    def _unpack_draco(self, packed: Json) -> np.ndarray:
        import DracoPy

        mesh = DracoPy.decode(bytes(self._document.view(packed["bufferView"])))
        check_triangles(len(mesh.faces))
        for name, number in packed["attributes"].items():
            self._unpacked[name] = values = np.asarray(mesh.get_attribute_by_unique_id(number)["data"])
            if values.dtype.kind != "f" and name in self._accessors:  # DracoPy widens 16-bit integers.
                self._unpacked[name] = values.astype(self._document.array(self._accessors[name]).dtype)
        return np.asarray(mesh.faces)


def _faces(corners: np.ndarray, mode: int) -> np.ndarray:
    if mode == _TRIANGLES:
        return corners[: len(corners) // 3 * 3].reshape(-1, 3)
    faces = np.stack([corners[:-2], corners[1:-1], corners[2:]], axis=1)
    if mode == _FAN:
        faces[:, 0] = corners[0]
    else:
        faces[1::2] = faces[1::2, ::-1]
    return faces
