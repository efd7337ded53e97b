from contextlib import ExitStack

import pytest

from tests.app.desktop import Window, screen


@pytest.fixture(autouse=True)
def _quick_to_rest(monkeypatch):
    """Most of a window's time goes on refining its picture, which few tests look at closely."""
    monkeypatch.setenv("FOGVIEWER_TEST_SAMPLES", "1")


@pytest.fixture(scope="session")
def display_name():
    with screen() as name:
        yield name


@pytest.fixture
def launch(display_name, tmp_path):
    with ExitStack() as windows:
        yield lambda *arguments, **options: windows.enter_context(Window(display_name, tmp_path, *arguments, **options))
