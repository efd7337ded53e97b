"""OBJ and MTL files, as programs and people really write them."""

import numpy as np
import pytest

from fogviewer import InputError
from fogviewer.models.reading import read_mesh
from tests.models.making import areas_of, corners_of, png

SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
RED = png([[(255, 0, 0)]])


@pytest.fixture
def read(tmp_path):
    def read(text, **files):
        for name, content in (files | {"a.obj": text}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_mesh(tmp_path / "a.obj")

    return read


@pytest.mark.parametrize("seed", range(12))
def test_any_polygon_is_covered_exactly_and_keeps_its_front(read, seed):
    """Stars of 3 to 14 corners, on a plane that leans any way. Their areas come from the shoelace formula."""
    rng, lines, expected = np.random.default_rng(seed), [], 0
    axes = np.linalg.qr(rng.normal(size=(3, 3)))[0][:2]
    for count in rng.integers(3, 15, 6):
        turns = (np.arange(count) + rng.uniform(0, 0.4, count)) * 2 * np.pi / count
        x, y = rng.uniform(0.2, 3, count) * np.array([np.cos(turns), np.sin(turns)])
        expected += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
        lines += ["v {} {} {}".format(*point) for point in np.stack([x, y], axis=1) @ axes]
        lines.append("f " + " ".join(map(str, range(-count, 0))))
    areas = areas_of(read("\n".join(lines))) @ np.cross(*axes)
    assert areas.min() > -1e-6
    assert areas.sum() == pytest.approx(expected, rel=1e-5)


SPELLINGS = {
    "plain": str.encode,
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "tabs and indents": lambda text: text.replace(" ", "\t").replace("\n", " \n  ").encode(),
    "comments": lambda text: ("# from C:\\art\\\n" + text.replace("0\n", "0 # a note\n")).encode(),
    "continued lines": lambda text: text.replace("f 1 2", "f 1 \\\n2").encode(),
    "decimal commas": lambda text: text.replace("0.", "0,").encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_gives_the_same_model(read, spelling):
    obj = f"mtllib a.mtl\n{SQUARE}vt 0.25 0\nusemtl grün\nf 1 2 3 4\nusemtl wall\nf 1/1 2/1 3/1"
    mtl = "newmtl grün\nKd 0.5 0.1 0.1\nKe 0 2 0\nnewmtl wall\nKd 0 0 0\nmap_Kd C:\\art\\Mauer€.png\n"
    mesh = read(spelling(obj), **{"a.mtl": spelling(mtl), "Mauer€.png": RED})
    green, wall = (part.material for part in mesh.parts)
    assert (mesh.notes, areas_of(mesh).tolist()) == ((), [[0, 0, 2]] * 3)
    assert (green.color, green.emission) == ((0.5, 0.1, 0.1, 1), (0, 2, 0))
    assert (wall.color, wall.color_map.picture.pixels[0, 0].tolist()) == ((1, 1, 1, 1), [255, 0, 0, 255])
    assert mesh.parts[1].vertices[0, 10:].tolist() == [0.25, 0]


def test_corners_may_be_written_in_any_form_and_count_backward(read):
    lines = ["mtllib a.mtl", "usemtl a"]
    for at, form in enumerate(["{}", "{}/-1", "{}//-1", "{}/-1/-1", "{}/-1/"]):
        lines += [f"v {at} 0 0", f"v {at} 1 0 1.0", f"v {at} 0 1", f"vt {at + 1}", f"vn {(-1) ** at} 0 0"]
        lines.append("f " + " ".join(form.format(corner) for corner in (-3, -2, -1)))
    mesh = read(
        "\n".join([*lines, "vn 1.#QNAN -1.#IND -nan(ind)"]), **{"a.mtl": "newmtl a\nmap_Kd a.png", "a.png": RED}
    )
    (part,) = mesh.parts
    assert corners_of(mesh)[:, 0, 0] == pytest.approx(range(5))
    assert part.vertices[part.faces[:, 1]][:, (3, 10)].tolist() == [[0, 0], [0, 2], [1, 0], [-1, 4], [0, 5]]


def test_a_vertex_is_split_where_its_normals_differ_and_smoothed_within_its_group(read):
    roof = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\n{}f 1 2 3\n{}f 2 1 4\n"

    def at_ridge(text):
        (part,) = read(text).parts
        return part.vertices[part.faces[(0, 1), (0, 1)], 3:6]

    slopes = pytest.approx(np.array([(1, 1, 0), (-1, 1, 0)]) * 0.5**0.5)
    assert at_ridge(roof.format("s 1\n", "")) == pytest.approx(np.array([(0, 1, 0)] * 2))
    assert at_ridge(roof.format("s 1\n", "s 2\n")) == slopes
    assert at_ridge(roof.partition("{")[0] + "vn 1 1 0\nvn -1 1 0\nf 1//1 2//1 3//1\nf 2//2 1//2 4//2") == slopes
    assert not at_ridge(roof.format("s off\n", "")).any()  # The shader then takes the triangle's own.


@pytest.mark.parametrize("white", [1, 255])
def test_vertex_colours_are_srgb(read, white):
    (part,) = read(SQUARE.replace("0\n", f"0 {white} {white / 2} 0\n") + "f 1 2 3").parts
    assert part.vertices[0, 6:10] * part.material.color == pytest.approx((1, 0.214, 0, 1), abs=1e-3)


@pytest.mark.parametrize("lines", ["mtllib b.mtl\nmtllib My Things\\c d.mtl", "mtllib B.MTL my things/c d.mtl"])
def test_libraries_and_their_textures_are_found(read, lines):
    files = {
        "b.mtl": "newmtl b\nKd 0.25",
        "my things/c d.mtl": "newmtl c\nmap_Kd maps/A.png",
        "my things/Maps/a.png": RED,
    }
    mesh = read(f"{lines}\n{SQUARE}usemtl b\nf 1 2 3\nusemtl c\nf 1 3 4", **files)
    assert (mesh.notes, mesh.parts[0].material.color) == ((), (0.25, 0.25, 0.25, 1))
    assert mesh.parts[1].material.color_map


@pytest.mark.parametrize(("lines", "opacity"), [("d 0.3", 0.3), ("Tr 0.25", 0.75), ("Tr 1", 1), ("Tr 0.9\nd 1", 1)])
def test_opacity(read, lines, opacity):
    material = read(f"mtllib a.mtl\n{SQUARE}usemtl a\nf 1 2 3", **{"a.mtl": f"newmtl a\n{lines}"}).parts[0].material
    assert (material.color[3], material.blended) == (opacity, opacity < 1)


@pytest.mark.parametrize(
    ("obj", "mtl", "said"),
    [
        ("usemtl a", "map_Kd gone.png", "gone.png is missing"),
        ("usemtl a", "map_Kd a.mtl", "a.mtl cannot be read"),
        ("usemtl a", "map_Kd //fogviewer.invalid/a.png", "not a local file"),
        ("usemtl a", "d 0", "wholly see-through"),
        ("usemtl a", "map_Bump -bm 2 b.png", "normal maps"),
        ("usemtl b", "", "No material file defines b"),
        ("mtllib gone.mtl\nusemtl b", "", "gone.mtl is missing"),
        ("usemtl a", "Tf 0.2 0.2 0.2", "glass"),
        ("f 1 2", "", "cut short"),
        ("l 1 2", "", "points and lines"),
        ("surf 0 1 0 1 1 2 3 4", "", "free-form"),
        ("o Wall-colonly\nf 1 3 4\no Wall", "", "Wall-colonly"),
    ],
)
def test_whatever_is_not_drawn_is_named_once(read, obj, mtl, said):
    mesh = read(f"mtllib a.mtl\n{SQUARE}{obj}\nf 1 2 3", **{"a.mtl": f"newmtl a\n{mtl}"})
    (only,) = mesh.notes + mesh.left_out
    assert said in only
    assert mesh.triangles == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SQUARE + "f 1 2 5", "names a vertex that is not there"),
        (SQUARE + "f 1 2 -5", "names a vertex that is not there"),
        (SQUARE + "f 0 1 2", "names a vertex that is not there"),
        (SQUARE + "v 1 two 3\nf 1 2 3", "has 'two' for a number"),
        (SQUARE + "v 1 2\nf 1 2 5", "not a number"),
        (SQUARE, "no triangles, only points"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_colour_map_that_is_also_the_opacity_map_gives_only_its_alpha(read):
    files = {"a.mtl": "newmtl a\nmap_Kd //maps/a.png\nmap_d //maps/a.png", "a.png": png([[(90, 60, 30, 255)]])}
    (part,) = read(f"mtllib a.mtl\n{SQUARE}usemtl a\nf 1 2 3", **files).parts
    assert part.material.opacity_map.picture.pixels.min() == 255
