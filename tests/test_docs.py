import re
import runpy
from pathlib import Path

import pytest

from fogviewer import Scene

ROOT = Path(__file__).parent.parent


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_schema_and_the_table_of_keys_are_up_to_date():
    for path, text in runpy.run_path(ROOT / "scripts" / "make_reference.py")["generated"]().items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/make_reference.py"


@pytest.mark.filterwarnings("error::UserWarning")
def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in examples("python.md", "python"):
        exec(code, {})
    assert {path.name for path in tmp_path.iterdir()} == {"thick.json", "pair.npz"}
    Path("example.json").write_text(*examples("presets.md", "json"))
    assert Scene.load("example.json").fog.base_height == 400


@pytest.mark.parametrize("page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert (page.parent / file).exists()
        assert not heading or f"# {heading.replace('-', ' ')}\n" in (page.parent / file).read_text("utf-8").lower()
