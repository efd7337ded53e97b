"""The fog for other engines, with an account of what each cannot represent."""

import json
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fogviewer.checksums import Checksums
from fogviewer.export import filament, fitting, godot, hdrp, nearness, pictures, shaders, three, unreal, urp
from fogviewer.export.conversion import QUALITIES, UNITS, UP_AXES, Conversion, Space, Subject
from fogviewer.export.fitting import Holds
from fogviewer.export.nearness import Nearness
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, trace
from fogviewer.saving import Drafts, edited_among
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
__all__ = ["QUALITIES", "REPORT", "TARGETS", "UNITS", "UP_AXES", "Export", "Space", "Subject", "converted", "export"]

REPORT = "fog-notes.txt"
_CHECKSUMS = "fog-checksums.txt"


@dataclass(frozen=True)
class Export:
    subject: Subject
    title: str
    conversion: Conversion
    mean_error: float  # in transmittance, over the view and all three channels
    largest_error: float
    nearness: Nearness | None  # if the subject can be drawn

    @property
    def report(self) -> str:
        def listed(lines: list[str]) -> str:
            return "\n".join(textwrap.fill(line, 100, initial_indent="- ", subsequent_indent="  ") for line in lines)

        name, conversion = self.subject.name, self.conversion
        shown = (
            f"{pictures.COMPARISON} has the viewer's picture on the left, and the one that {self.title} should draw."
        )
        parts = [
            f"The fog of {json.dumps(name, ensure_ascii=not name.isprintable())}, for {self.title}",
            f"{self.nearness}\n{shown}" if self.nearness else "",
            conversion.editor_list,
            "How to use it\n" + listed(conversion.usage),
            "What is lost\n" + listed(conversion.losses + conversion.limits or ["Nothing."]),
            f"Predicted transmittance error over the current view: "
            f"mean {self.mean_error:.4f}, largest {self.largest_error:.4f}",
        ]
        return "\n\n".join(filter(None, parts)) + "\n"

    @property
    def files(self) -> dict[str, str]:
        return self.conversion.files | {REPORT: self.report}

    @property
    def names(self) -> list[str]:
        """Of all that `save` writes."""
        example = pictures.example_names(self.subject.scene) * self.conversion.has_example
        drawn = [pictures.PREVIEW, pictures.COMPARISON, *example] * bool(self.nearness)
        return [*self.files, *self.conversion.binaries, *drawn, _CHECKSUMS]

    def cost(self) -> str:
        """It is timed on this machine, so it is no part of the files. A look that does not march has none to tell."""
        if not (self.subject.drawing and self.conversion.quirks.steps):
            return ""
        times = nearness.cost(self.subject.drawing[0], _as_drawn(self.subject.drawing[1], self.conversion))
        return f"At {self.subject.quality} quality, a frame takes {times:.1f} times as long here as one of smooth fog."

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
            contents = [*texts, *self.conversion.binaries.values(), *self._pictures(progress)]
            for name, content in zip(self.names[:-1], contents, strict=True):
                with drafts.file(folder / name) as file:
                    file.write(content)
                checksums.add(name, content)
            checksums.draft(drafts)

    def _pictures(self, progress: Progress) -> list[bytes]:
        if not (self.subject.drawing and self.nearness):
            return []
        (renderer, frame), ours, theirs = self.subject.drawing, self.nearness.ours, self.nearness.theirs
        example = (
            pictures.example_files(renderer, _as_drawn(frame, self.conversion), progress)
            if self.conversion.has_example
            else []
        )
        return [pictures.encoded(theirs), pictures.encoded(np.hstack([ours, theirs])), *example]


def _as_drawn(frame: Frame, conversion: Conversion) -> Frame:
    return replace(frame, scene=conversion.as_drawn, sunlit=frame.sunlit_under(conversion.scene), figures=())


def converted(gpu: Gpu, subject: Subject, target: str, view: Rays) -> Conversion:
    _, convert, holds, spaces, extras = TARGETS[target]
    if not holds:
        space = Space(subject.space.unit, subject.space.ways if "up" in spaces else UP_AXES["y"])
        return convert(replace(subject, space=space))
    conversion = fitting.nearest(
        gpu, subject.picked, convert, holds, view, trace(gpu, subject.scene, view).transmittance
    )
    if subject.picked is not subject:
        conversion.losses.insert(
            0, "The fog's lighting: the nearest picked colours stand in, for this sun and this height of the eye."
        )
    conversion.files |= extras(subject)
    return conversion


def export(gpu: Gpu, subject: Subject, target: str, view: Rays) -> Export:
    conversion, near = converted(gpu, subject, target, view), None
    errors = fitting.error_of(gpu, conversion, view, trace(gpu, subject.scene, view).transmittance)
    if subject.drawing:
        renderer, frame = subject.drawing
        near = Nearness.of(renderer, frame, _as_drawn(frame, conversion), subject.progress)
    return Export(subject, TARGETS[target].title, conversion, float(errors.mean()), float(errors.max()), near)
