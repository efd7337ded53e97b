import os
from collections import Counter

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene
from tests import drivers


def pytest_addoption(parser):
    parser.addoption("--driver", choices=drivers.ENVIRONMENTS, default="llvmpipe")
    parser.addoption("--thorough", action="store_true", help="run every case of the slow tests, as CI does")
    parser.addoption("--update-looks", action="store_true", help="draw the reference pictures again")


def pytest_configure(config):
    os.environ["FOGVIEWER_TEST_DRIVER"] = config.getoption("driver")
    drivers.install()


def pytest_collection_modifyitems(config, items):
    """Unless the run is thorough, a test that draws takes every third of its cases, and slow ones are left out."""
    if config.getoption("thorough"):
        return
    cases, kept, dropped = Counter(), [], []
    for item in items:
        test = item.nodeid.partition("[")[0]
        sampled = item.path.parent.name in ("analysis", "app", "render") and cases[test] % 3
        (dropped if sampled or item.get_closest_marker("slow") else kept).append(item)
        cases[test] += 1
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


@pytest.fixture(scope="session", autouse=True)
def _private_folders(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATA", "STATE", "CACHE", "CONFIG"):
            patch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
        if "PYTEST_XDIST_WORKER" in os.environ:  # The workers share compiled shaders and generated land.
            patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp().parent / "cache"))
        patch.setenv("XDG_PICTURES_DIR", str(home / "pictures"))
        yield


@pytest.fixture
def stride(request):
    """Through a long list of random cases. Each new kind of scene costs half a second of compiling."""
    return 1 if request.config.getoption("thorough") else 7


@pytest.fixture(scope="session")
def offscreen(_private_folders):
    with OffscreenRenderer((320, 180)) as renderer:
        yield renderer


@pytest.fixture
def renderer(offscreen):
    """The inner renderer, with its context current. A test that has this must not call `offscreen` to draw."""
    with offscreen.current() as inner:
        yield inner


@pytest.fixture
def gpu(renderer):
    return renderer.gpu


@pytest.fixture
def on_heights(tmp_path):
    """Makes a scene on an array of heights that is so many metres wide."""

    def make(heights, width, changes):
        path = tmp_path / f"land{len(list(tmp_path.iterdir()))}.npy"
        np.save(path, np.asarray(heights, np.float32))
        return Scene().changed({"terrain.file": str(path), "terrain.width": width} | changes)

    return make
