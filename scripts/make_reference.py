"""Writes the preset schema, and the table of keys in docs/presets.md, from the parameters' declarations."""

import json
from pathlib import Path
from typing import get_args

from fogviewer import Scene
from fogviewer.scene.scene import FIELDS, hint, limits

ROOT = Path(__file__).parent.parent
HEAD = "| Key | Default | Range | Meaning |\n|---|---|---|---|\n"


def generated() -> dict[Path, str]:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Scene.model_json_schema()
    page = ROOT / "docs" / "presets.md"
    table = "".join(
        f"| `{key}` | `{json.dumps(f.default)}` | {_range(key)} | {f.description} |\n" for key, f in FIELDS.items()
    )
    return {
        ROOT / "assets" / "preset.schema.json": json.dumps(schema, indent=2) + "\n",
        page: page.read_text(encoding="utf-8").partition(HEAD)[0] + HEAD + table,
    }


def _range(key: str) -> str:
    if hint(key, "unit") is not None or key == "terrain.seed":
        low, high = limits(key)
        return f"{low:,.10g} to {high:,.10g} {hint(key, 'unit') or ''}".strip()
    return ", ".join(f"`{option}`" for option in get_args(FIELDS[key].annotation) if isinstance(option, str))


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
