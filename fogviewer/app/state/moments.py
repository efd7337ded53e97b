"""Keeping, arranging and playing the timeline's moments."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from fogviewer.app.state.editor import Editor
from fogviewer.errors import InputError
from fogviewer.scene import Scene, drift, timeline
from fogviewer.scene.moments import MAX_MOMENTS, Moment, blend_of
from fogviewer.scene.placing import ANGLES
from fogviewer.scene.scene import FIELDS, LOOK_KEYS

_APART = 5.0  # s between one moment and the next that is kept
_LONGEST_STEP = 0.25  # s that one frame may stand for, so that a stall is no jump
_CAMERA = "camera.position", "camera.target", "camera.fov"
# The pattern would sweep across the land if its size or its direction changed, so the moments share those.
_SHARED = "fog.feature_size", "wind.pattern_direction"
_KEPT = [key for key in FIELDS if key in LOOK_KEYS and blend_of(key) and key not in _SHARED]

Taking = Literal["Both", "Camera", "Look"]


def _values(scene: Scene, keys: Iterable[str]) -> dict[str, Any]:
    """With either the time or the angles for the sun."""
    unwanted = ANGLES if scene.sun.time else ("sun.time",)
    return {key: scene.get(key) for key in keys if key not in unwanted}


class Moments:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._document = editor, editor.document
        self.taking: Taking = "Both"
        self.seconds = 0.0  # where the playhead is
        self._played_until: float | None = None  # by the clock
        self._played: Scene | None = None

    @property
    def all(self) -> list[Moment]:
        return sorted(self._document.scene.timeline, key=lambda moment: moment.seconds)

    @property
    def chosen(self) -> int | None:
        """The one at the playhead."""
        return next((index for index, moment in enumerate(self.all) if moment.seconds == self.seconds), None)

    @property
    def playing(self) -> bool:
        return self._played_until is not None

    def keep(self) -> None:
        moments, status = self.all, self._editor.status
        if len(moments) == MAX_MOMENTS:
            status.say(f"There can be {MAX_MOMENTS} moments. Delete one first.", warning=True)
            return
        seconds = moments[-1].seconds + _APART if moments else 0.0
        changes = self._present(moments[-1].set if moments else {})
        if self._store([*moments, {"name": f"Moment {len(moments) + 1}", "seconds": seconds, "set": changes}]):
            self.seconds = seconds
            status.say("Kept. Switches, such as Lit and Sea of fog, cannot blend, so all moments share them.")

    def update(self, index: int) -> None:
        self._change(index, {"set": self._present(self.all[index].set)})

    def rename(self, index: int, name: str) -> None:
        self._change(index, {"name": name.strip()})

    def retime(self, index: int, seconds: float) -> None:
        if self._change(index, {"seconds": seconds}):
            self.seconds = seconds

    def swap(self, index: int, other: int) -> None:
        """The times stay where they are."""
        moments = self.all
        times = moments[other].seconds, moments[index].seconds
        for at, seconds in zip((index, other), times, strict=True):
            moments[at] = moments[at].model_copy(update={"seconds": seconds})
        if self._store(moments):
            self.seconds = times[0]

    def delete(self, index: int) -> None:
        self._store([moment for at, moment in enumerate(self.all) if at != index])

    def go_to(self, index: int) -> None:
        self._played_until = None
        self.scrub(self.all[index].seconds, self.taking)

    def scrub(self, seconds: float, taking: Taking = "Both") -> None:
        """The first step is one that undo can take back. Those that follow while it plays or is dragged are not."""
        now = self._document.scene
        try:
            there = now.at(seconds)
        except InputError as error:
            self._editor.status.say(str(error), warning=True)
            self._played_until = None
            return
        if taking == "Camera":
            there = now.model_copy(update={"camera": there.camera, "timeline": there.timeline})
        elif taking == "Look":
            there = there.with_camera(now.camera)
        self.seconds = seconds
        self._document.above = None if taking != "Look" else self._document.above
        if self.playing:
            self._document.scene = self._played = there
        else:
            self._document.edit(there, gesture="timeline", places_camera=taking != "Look")

    def toggle_playing(self) -> None:
        moments = self.all
        if self.playing:
            self._played_until = None
        elif len(moments) < 2:
            self._editor.status.say("Keep two moments to play through them. R keeps one.", warning=True)
        else:
            self._document.checkpoint()
            self.seconds = (
                self.seconds if moments[0].seconds < self.seconds < moments[-1].seconds else moments[0].seconds
            )
            self._played, self._played_until = self._document.scene, time.perf_counter()

    def play(self, now: float) -> None:
        if (
            self._document.scene is not self._played
        ):  # Undo or an edit stops it, or the next frame would overwrite that.
            self._played_until = None
        if self._played_until is not None:
            end = max((moment.seconds for moment in self.all), default=0.0)
            seconds = min(self.seconds + min(max(now - self._played_until, 0), _LONGEST_STEP), end)
            self._played_until = now
            if len(self.all) > 1:
                self.scrub(seconds)
            if seconds >= end or len(self.all) < 2:
                self._played_until = None

    def _present(self, nearest: Mapping[str, Any]) -> dict[str, Any]:
        """With any other keys that a timeline which was written by hand sets."""
        scene = self._document.scene
        others = [key for key in timeline.keys_set(scene) if key not in drift.SHIFTS]
        # The view's own shift holds the distance that was blown, which the timeline would count again.
        shifts = {key: nearest[key] for key in drift.SHIFTS if key in nearest}
        stops = (f"fog.ramp.{at}.{key}" for at, stop in enumerate(scene.fog.ramp) for key, _ in stop)
        return _values(scene, (*others, *_CAMERA, *_KEPT, *stops)) | shifts

    def _change(self, index: int, changes: Mapping[str, Any]) -> bool:
        return self._store([dict(one) | dict(changes) if at == index else one for at, one in enumerate(self.all)])

    def _store(self, moments: list[Any]) -> bool:
        before = self._document.scene
        self._document.end_gesture()
        self._editor.set({"timeline": sorted(map(dict, moments), key=lambda moment: moment["seconds"])})
        return self._document.scene is not before
