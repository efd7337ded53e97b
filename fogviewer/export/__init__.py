"""The fog for other engines, with an account of what each cannot represent."""

import json
import textwrap
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fogviewer.errors import InputError
from fogviewer.export import filament, hdrp, shaders, unreal
from fogviewer.export.conversion import Conversion, Subject
from fogviewer.files import replacing
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, trace
from fogviewer.scene import Scene

TARGETS = {
    "glsl": ("GLSL", shaders.glsl),
    "hlsl": ("HLSL", shaders.hlsl),
    "wgsl": ("WGSL", shaders.wgsl),
    "threejs": ("three.js", shaders.threejs),
    "godot": ("Godot 4", shaders.godot),
    "filament": ("Filament", filament.convert),
    "unreal": ("Unreal 5", unreal.convert),
    "unity-hdrp": ("Unity HDRP", hdrp.convert),
}
__all__ = ["REPORT", "TARGETS", "Export", "Subject", "export"]

REPORT = "fog-notes.txt"


@dataclass(frozen=True)
class Export:
    conversion: Conversion
    mean_error: float  # in transmittance, over the view and all three channels
    largest_error: float
    report: str

    @property
    def files(self) -> dict[str, str]:
        return self.conversion.files | {REPORT: self.report}

    def save(self, folder: Path) -> None:
        if "fog.json" in self.files and _is_preset(folder / "fog.json"):
            raise InputError(f"{folder / 'fog.json'}: is a preset, which this would replace; choose another folder")
        with ExitStack() as drafts:  # None takes its place until all are written.
            for name, text in self.files.items():
                drafts.enter_context(replacing(folder / name)).write_text(text, encoding="utf-8", newline="\n")


def _is_preset(path: Path) -> bool:
    try:
        return path.is_file() and bool(Scene.load(path))
    except InputError:
        return False


def export(gpu: Gpu, subject: Subject, target: str, view: Rays) -> Export:
    title, convert = TARGETS[target]
    conversion = convert(subject)
    theirs = trace(gpu, conversion.scene, view, quirks=conversion.quirks).transmittance
    errors = np.abs(theirs - trace(gpu, subject.scene, view).transmittance)
    mean, largest = float(errors.mean()), float(errors.max())

    def listed(lines: list[str]) -> str:
        return "\n".join(textwrap.fill(line, 100, initial_indent="- ", subsequent_indent="  ") for line in lines)

    parts = [
        f"The fog of {json.dumps(subject.name, ensure_ascii=not subject.name.isprintable())}, for {title}",
        conversion.editor_list,
        "How to use it\n" + listed(conversion.usage),
        "What is lost\n" + listed(conversion.losses or ["Nothing."]),
        f"Predicted transmittance error over the current view: mean {mean:.4f}, largest {largest:.4f}",
    ]
    return Export(conversion, mean, largest, "\n\n".join(filter(None, parts)) + "\n")
