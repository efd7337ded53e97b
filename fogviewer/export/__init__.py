"""The fog for other engines, with an account of what each cannot represent."""

import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fogviewer.export import filament, hdrp, shaders, unreal
from fogviewer.export.conversion import Conversion, Subject
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, trace
from fogviewer.saving import Drafts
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
# How the files of an export begin.
_BEGINNINGS = (
    r'(// )?The fog of "',
    r'\{\s+"(enabled|RelativeLocation\.Z)": .*"(inScatteringSize|enableVolumetricFog|DirectionalInscatteringLum\w+)"',
    r'\{\s+"direction": [^"]+"color": [^"]+"intensity": [^"]+$',
    r'shader_type \w+;\s+#include "fog\.gdshaderinc"',
    r"<!doctype html>.*from '\./fog\.js'",
)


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
        with Drafts(ours=_is_exported) as drafts:
            for name, text in self.files.items():
                drafts.text(folder / name, text)


def _is_exported(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return re.match("|".join(_BEGINNINGS), file.read(4096), re.DOTALL) is not None


def _kinds_of_form(scene: Scene) -> str:
    fog = scene.fog
    kinds = {
        "billows": fog.billows,
        "wisps": fog.wisps,
        "following the ground": fog.follow_ground,
        "volumes": scene.volumes,
    }
    return ", ".join(kind for kind, used in kinds.items() if used)


def export(gpu: Gpu, subject: Subject, target: str, view: Rays) -> Export:
    title, convert = TARGETS[target]
    conversion = convert(subject)
    if subject.lit_error is not None:
        conversion.lose(
            "The fog's lighting: the nearest picked colours stand in, for this sun and this height of the eye. "
            f"They change the current view by {subject.lit_error:.1f} levels of 255 on average."
        )
    ours = trace(gpu, subject.scene, view).transmittance
    if subject.scene.has_form:
        missed = np.abs(trace(gpu, subject.smooth, view).transmittance - ours)
        conversion.lose(
            f"The fog's form ({_kinds_of_form(subject.scene)}): a smooth, level layer stands in. That alone changes "
            f"the current view's transmittance by {missed.mean():.4f} on average, and by {missed.max():.4f} at most."
        )
    errors = np.abs(trace(gpu, conversion.as_drawn, view).transmittance - ours)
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
