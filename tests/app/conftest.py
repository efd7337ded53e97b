from contextlib import ExitStack

import pytest

from tests.app.desktop import Window, screen


@pytest.fixture(scope="session")
def display_name():
    with screen() as name:
        yield name


@pytest.fixture
def launch(display_name, tmp_path):
    with ExitStack() as windows:
        yield lambda *arguments, **options: windows.enter_context(Window(display_name, tmp_path, *arguments, **options))
