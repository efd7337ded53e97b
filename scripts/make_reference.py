"""Writes what follows from the keys' declarations: the schema, their table in the docs, and the built-in presets."""

import json
from pathlib import Path
from typing import get_args

from pydantic.fields import FieldInfo

from fogviewer import Scene
from fogviewer.scene import keys, storage

ROOT = Path(__file__).parent.parent
HEAD = "| Key | Default | Range | Meaning |\n|---|---|---|---|\n"


def generated() -> dict[Path, str]:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Scene.model_json_schema()
    page = ROOT / "docs" / "presets.md"
    table = "".join(
        f"| `{key}` | `{'required' if f.is_required() else json.dumps(f.default)}` | {_range(f)} | {f.description} |\n"
        for key, f in keys.declared(Scene).items()
    )
    return {
        ROOT / "assets" / "preset.schema.json": json.dumps(schema, indent=2) + "\n",
        page: page.read_text(encoding="utf-8").partition(HEAD)[0] + HEAD + table,
    } | {path: Scene.load(path).as_json(path) for path in storage.built_in_presets().values()}


def _range(field: FieldInfo) -> str:
    if most := next((rule.max_length for rule in field.metadata if hasattr(rule, "max_length")), None):
        return f"up to {most:,} items"
    if field.metadata and hasattr(field.metadata[0], "ge"):
        low, high = keys.bounds(field)
        return f"{low:,.10g} to {high:,.10g} {(field.json_schema_extra or {}).get('unit', '')}".strip()
    return ", ".join(f"`{option}`" for option in get_args(field.annotation) if isinstance(option, str))


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
