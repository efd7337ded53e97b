"""The meshes and the baked pictures of plants and stones, on the GPU. They are made once, a step at a time."""

import moderngl
import numpy as np

from fogviewer.render import foliage, stones
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import FLOATS, Attribute, Draw, Target, Triangles
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.settings.color import srgb_from_linear
from fogviewer.terrain.sowing import DRYNESS, KIND, RANDOM, REACH
from fogviewer.terrain.textures import as_bytes

_IMPOSTOR_SIZE = 256, 512  # px
_VERTEX = {"corner": ("3f4", 0), "corner_normal": ("3f4", 12), "corner_uv": ("2f4", 24), "corner_open_sky": ("1f4", 32)}
_INSTANCE = {"foot_and_height": ("4f4", 0)} | {
    name: ("1f4", 4 * column)
    for name, column in (
        ("plant_dryness", DRYNESS),
        ("fade_distance", REACH),
        ("plant_kind", KIND),
        ("plant_seed", RANDOM),
    )
}
_Mesh = tuple[dict[str, Attribute], moderngl.Buffer]
_AT_ORIGIN = np.array([[0, 0, 0, 1, 0, 1, 0, 0]])
# From a tree to its picture. Its plan takes the first half of the rows.
_ELEVATION = np.array([(2 / foliage.WIDTH, 0, 0, 0), (0, 2, 0, 0), (0, 0, -2, 0), (0, -1, 0, 1)])
_PLAN = np.array([(2 / foliage.WIDTH, 0, 0, 0), (0, 0, -0.9, 0), (0, 1 / foliage.WIDTH, 0, 0), (0, -0.5, 0, 1)])


def instances(gpu: Gpu, plants: np.ndarray) -> dict[str, Attribute]:
    buffer = gpu.buffer(plants.astype(np.float32))
    return {name: Attribute(buffer, kind, at, 32, per_instance=True) for name, (kind, at) in _INSTANCE.items()}


def instanced(gpu: Gpu, mesh: _Mesh, things: np.ndarray, two_sided: bool = True) -> Triangles:
    attributes, indices = mesh[0] | instances(gpu, things), mesh[1]
    return Triangles("trees/shape.vert", attributes, indices.size // 12, len(things), indices, two_sided=two_sided)


def tree_meshes(gpu: Gpu) -> list[_Mesh]:
    return gpu.shared(_trees, is_slow=True)


def stone_meshes(gpu: Gpu) -> list[_Mesh]:
    """Every shape at the least detail, and then at each greater one."""
    return gpu.shared(_stones)


def textures_of(gpu: Gpu) -> Uniforms:
    return gpu.shared(_textures, is_slow=True)


def _trees(gpu: Gpu) -> list[_Mesh]:
    return [_uploaded(gpu, foliage.shape(number)) for number in range(foliage.SHAPES)]


def _stones(gpu: Gpu) -> list[_Mesh]:
    return [_uploaded(gpu, stones.shape(number, splits)) for splits in stones.SPLITS for number in range(stones.SHAPES)]


def _uploaded(gpu: Gpu, shape: tuple[np.ndarray, np.ndarray]) -> _Mesh:
    vertices, indices = map(gpu.buffer, shape)
    return {name: Attribute(vertices, *layout, 36) for name, layout in _VERTEX.items()}, indices


def _leaves(gpu: Gpu) -> moderngl.Texture:
    return gpu.texture(foliage.pictures(), repeat=True, mipmaps=True, srgb=True)


def _impostors(gpu: Gpu) -> list[tuple[np.ndarray, np.ndarray]]:
    """Trees from the side, tufts, and trees from above."""
    target, leaves = Target(gpu, FLOATS, FLOATS, depth=True), gpu.shared(_leaves, is_slow=True)
    uniforms = {"INTO_SHADOW": True, "foliage_map": leaves} | unused("near far mesh_lod_distance")

    def baked(mesh: _Mesh, from_above: bool) -> tuple[np.ndarray, np.ndarray]:
        view = flat({"clip_from_offset": _PLAN if from_above else _ELEVATION, "FROM_ABOVE": from_above})
        draw = Draw(("trees/bake_impostor.frag",), uniforms | view, instanced(gpu, mesh, _AT_ORIGIN))
        list(target.draw(_IMPOSTOR_SIZE, (0, 0, *_IMPOSTOR_SIZE), [draw]))
        return _impostor(target.read(0), target.read(1))

    sides, plans = ([baked(mesh, from_above) for mesh in tree_meshes(gpu)] for from_above in (False, True))
    return [*sides, *map(_tuft, np.hsplit(foliage.pictures(), 5)[foliage.GRASS :]), *plans]


def _textures(gpu: Gpu) -> Uniforms:
    impostors = gpu.shared(_impostors, is_slow=True)
    albedo, relief = (np.hstack(layers) for layers in zip(*impostors, strict=True))
    return {
        "foliage_map": gpu.shared(_leaves),
        "impostor_albedo_map": gpu.texture(albedo, mipmaps=True, srgb=True),
        "impostor_normal_map": gpu.texture(relief, mipmaps=True),
    }


def _impostor(albedo: np.ndarray, normal: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As bytes. What is cut away takes the mean, or mipmaps would darken its edges."""
    solid = albedo[..., 3] > 0.5
    albedo[..., :3], normal[..., :2] = srgb_from_linear(albedo[..., :3]), 0.5 + 0.5 * normal[..., :2]
    for layer in (albedo, normal):
        layer[~solid, :3] = layer[solid, :3].mean(axis=0)
    return as_bytes(albedo), as_bytes(normal)


def _tuft(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """It is darker at its foot. Its normal is not read."""
    relief = np.full((*_IMPOSTOR_SIZE[::-1], 4), (0.5, 0.96, 1, 1))
    relief[..., 2] = np.linspace(0.9, 1, _IMPOSTOR_SIZE[1])[:, None]
    picture = picture.reshape(*_IMPOSTOR_SIZE[::-1], -1, 4).mean(axis=2).astype(np.uint8)
    picture[..., :3] = picture[..., :3] * np.interp(np.linspace(0, 1, len(picture)), (0, 0.4), (0.9, 1))[:, None, None]
    return picture, as_bytes(relief)
