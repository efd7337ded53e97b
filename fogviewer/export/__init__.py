"""The fog for other engines, with an account of what each cannot represent."""

import json
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fogviewer.checksums import Checksums
from fogviewer.export import filament, fitting, godot, hdrp, pictures, shaders, three, unreal, urp
from fogviewer.export.conversion import UNITS, UP_AXES, Conversion, Space, Subject
from fogviewer.export.fitting import Holds
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, trace
from fogviewer.saving import Drafts, edited_among
from fogviewer.scene import Scene
from fogviewer.terrain.reading import Progress


class Target(NamedTuple):
    title: str
    convert: Callable[[Subject], Conversion]
    holds: Holds | None = None  # if it is the engine's own fog, and not our shader
    spaces: tuple[str, ...] = ()  # what can be chosen of its unit and its up axis
    extras: Callable[[Subject], dict[str, str]] = lambda _: {}  # shaders that go with an engine's own fog


_BOTH = "unit", "up"
TARGETS = {
    "threejs": Target("three.js", three.convert, spaces=_BOTH),
    "godot": Target("Godot 4", godot.convert, spaces=("unit",)),
    "unity-urp": Target("Unity URP", urp.convert, spaces=("unit",)),
    "unity-hdrp": Target("Unity HDRP", hdrp.convert, hdrp.HOLDS),
    "unreal": Target("Unreal 5", unreal.convert, unreal.HOLDS, extras=unreal.include),
    "filament": Target("Filament", filament.convert, Holds(layers=1)),
    "glsl": Target("GLSL", shaders.glsl, spaces=_BOTH),
    "hlsl": Target("HLSL", shaders.hlsl, spaces=_BOTH),
    "wgsl": Target("WGSL", shaders.wgsl, spaces=_BOTH),
}
__all__ = ["REPORT", "TARGETS", "UNITS", "UP_AXES", "Export", "Space", "Subject", "export"]

REPORT = "fog-notes.txt"
_CHECKSUMS = "fog-checksums.txt"


@dataclass(frozen=True)
class Export:
    subject: Subject
    conversion: Conversion
    mean_error: float  # in transmittance, over the view and all three channels
    largest_error: float
    report: str

    @property
    def files(self) -> dict[str, str]:
        return self.conversion.files | {REPORT: self.report}

    @property
    def names(self) -> list[str]:
        """Of all that `save` writes."""
        drawn = [pictures.PREVIEW, *(pictures.VIEW_FILES if self.conversion.pictures else ())]
        return [*self.files, *(drawn if self.subject.drawing else ()), _CHECKSUMS]

    def edited_in(self, folder: Path) -> list[Path]:
        """The files in the way that are not as an export wrote them."""
        return edited_among((folder / name for name in self.names), Checksums(folder / _CHECKSUMS).is_unedited)

    def save(self, folder: Path, replace_edited: bool = False, progress: Progress = lambda _: None) -> None:
        checksums, inputs = (
            Checksums(folder / _CHECKSUMS),
            self.subject.drawing[1].files if self.subject.drawing else (),
        )
        with Drafts(inputs, None if replace_edited else checksums.is_unedited) as drafts:
            drafts.check(*(folder / name for name in self.names))  # before any time is spent on pictures
            texts = [text.encode(errors="backslashreplace") for text in self.files.values()]
            for name, content in zip(self.names[:-1], texts + self._pictures(progress), strict=True):
                with drafts.file(folder / name) as file:
                    file.write(content)
                checksums.add(name, content)
            checksums.draft(drafts)

    def _pictures(self, progress: Progress) -> list[bytes]:
        if not self.subject.drawing:
            return []
        (renderer, frame), drawn = self.subject.drawing, self.conversion.as_drawn
        theirs = replace(frame, scene=drawn, sunlit=frame.sunlit_under(drawn), figures=())
        more = self.conversion.pictures
        preview = pictures.preview(renderer, theirs, lambda done: progress(done / 2 if more else done))
        return [preview, *(more(renderer, theirs, lambda done: progress(0.5 + done / 2)) if more else ())]


def _kinds_of_form(scene: Scene) -> str:
    fog = scene.fog
    kinds = {
        "billows": fog.billows,
        "wisps": fog.wisps,
        "following the ground": fog.follow_ground,
        "volumes": scene.volumes,
        "keeping out of rooms": scene.clears_rooms,
    }
    return ", ".join(kind for kind, used in kinds.items() if used)


def export(gpu: Gpu, subject: Subject, target: str, view: Rays) -> Export:
    title, convert, holds, spaces, extras = TARGETS[target]
    ours = trace(gpu, subject.scene, view).transmittance
    form = []
    if subject.scene.has_form:
        missed = np.abs(trace(gpu, subject.smooth, view).transmittance - ours)
        form.append(
            f"The fog's form ({_kinds_of_form(subject.scene)}): a smooth, level layer stands in. That alone changes "
            f"the current view's transmittance by {missed.mean():.4f} on average, and by {missed.max():.4f} at most."
        )
    if holds:
        conversion = fitting.nearest(gpu, subject.picked, convert, holds, view, ours)
        if subject.picked.lit_error is not None:
            form.append(
                "The fog's lighting: the nearest picked colours stand in, for this sun and this height of the eye. "
                f"They change the current view by {subject.picked.lit_error:.1f} levels of 255 on average."
            )
        conversion.files |= extras(subject)
    else:
        space = Space(subject.space.unit, subject.space.ways if "up" in spaces else UP_AXES["y"])
        conversion = convert(replace(subject, space=space))
    conversion.losses[:0] = form
    errors = fitting.error_of(gpu, conversion, view, ours)
    mean, largest = float(errors.mean()), float(errors.max())

    def listed(lines: list[str]) -> str:
        return "\n".join(textwrap.fill(line, 100, initial_indent="- ", subsequent_indent="  ") for line in lines)

    parts = [
        f"The fog of {json.dumps(subject.name, ensure_ascii=not subject.name.isprintable())}, for {title}",
        conversion.editor_list,
        "How to use it\n" + listed(conversion.usage),
        "What is lost\n" + listed(conversion.losses or ["Nothing."]),
        f"Predicted transmittance error over the current view: mean {mean:.4f}, largest {largest:.4f}",
        f"{pictures.PREVIEW} shows that view as {title} should draw its fog." * bool(subject.drawing),
    ]
    return Export(subject, conversion, mean, largest, "\n\n".join(filter(None, parts)) + "\n")
