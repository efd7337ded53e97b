"""Form, ramps, lamps and shafts in the real three.js, on the same triangles as the viewer's."""

import json

import numpy as np
import pytest

from fogviewer.export import TARGETS
from fogviewer.export.pictures import ground_texture
from tests import oracle
from tests.engines import browser
from tests.export import looks


def written(look, target, folder):
    """Gives its job."""
    scene, land = look.subject.scene, look.subject.land
    folder.mkdir()
    for file, text in TARGETS[target].convert(look.subject).files.items():
        (folder / file).write_text(text, encoding="utf-8")
    look.triangles.astype("f4").tofile(folder / "triangles")
    np.pad(look.clear[::-1], ((0, 0), (0, 0), (0, 1)), constant_values=1).astype("f2").tofile(folder / "clear")
    (ground := ground_texture(scene, land)).astype("f2").tofile(folder / "ground")
    sizes = {"size": looks.SIZE, "ground": ground.shape[::-1], "reach": 0.8 * land.extent[0]}
    return {"name": folder.name} | sizes | scene.camera.model_dump()


@pytest.mark.parametrize("kind", ["webgl", "webgpu", "webgpu-on-webgl"])
def test_whole_looks_are_within_four_levels(offscreen, renderer, tmp_path, record_property, kind):
    names = [name for name in looks.NAMES if kind == "webgl" or name != "shafts"][
        : 3 if kind.endswith("-webgl") else None
    ]
    seen = {name: looks.look(offscreen, renderer, name, tmp_path) for name in names}
    jobs = [written(look, "threejs", tmp_path / name) for name, look in seen.items()]
    (tmp_path / "jobs.json").write_text(json.dumps(jobs))
    pictures, errors = browser.pictures_from(f"looks.html?kind={kind}", tmp_path), {}
    for name, look in seen.items():
        fogged, white = (
            oracle.linear_of_levels(browser.decoded(pictures[f"{name} {part}"])) for part in ("fogged", "transmittance")
        )
        errors[name] = looks.levels_apart(fogged, look.fogged), float(np.abs(white[..., 1] - look.transmittance).mean())
        assert looks.levels_apart(look.clear, look.fogged) > 10
    record_property("errors", errors)
    assert all(levels < 4 and transmittance < 0.02 for levels, transmittance in errors.values()), errors
