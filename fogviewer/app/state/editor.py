"""The edits that controls and tools make. A value that will not do is said in the status line, and changes nothing."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from fogviewer.analysis.probe import AirAtEye
from fogviewer.analysis.request import own_keys
from fogviewer.app.state.document import Document
from fogviewer.app.state.fitting import Fitting
from fogviewer.app.state.pins import Pins
from fogviewer.app.state.status import Status
from fogviewer.app.state.walker import Walker
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.scene import Scene, drift
from fogviewer.scene.scene import LOOK_KEYS
from fogviewer.settings.parameters import HALF_HEIGHT, LN_20, LN_100
from fogviewer.terrain.heightfield import Heightfield


class Editor:
    def __init__(self, gpu: Gpu, document: Document, status: Status, frame: Callable[[], Frame | None]) -> None:
        self.document, self.status, self.gpu, self._frame = document, status, gpu, frame
        self._shore = 0.0  # the elevation at which the ground last rose through the fog's base
        self.walker, self.fitting = Walker(document, status, frame), Fitting(document, status)
        self.pins = Pins(gpu, document, status, self.land)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def set(self, changes: Mapping[str, Any]) -> None:
        with self.status.refusing():
            scene = self.scene.changed(changes)
            if changes.keys() <= set(drift.BLOWING):
                scene = drift.continued(scene, self.scene)
            self.document.edit(self.pins.still_met(scene, changes), gesture=tuple(changes))
            self.status.clear()

    @property
    def frame(self) -> Frame | None:
        """The one on show."""
        return self._frame()

    def land(self) -> Heightfield | None:
        return self.frame.field if self.frame else None

    def take_look(self, preset: Path) -> None:
        own = self.document.own - LOOK_KEYS | own_keys(preset) & LOOK_KEYS
        self.document.edit(drift.continued(self.scene.with_look(Scene.load(preset)), self.scene), own=own)

    def flood(self, top: float, frame: Frame) -> None:
        """A sea of fog that has half of its density at this height."""
        fog, (lowest, highest) = self.scene.fog, frame.elevations
        top *= 1 - fog.follow_ground
        softness = max(round(0.05 * (highest - lowest)), 1)
        if fog.constant_below_base and fog.height < 3 * softness:  # It is a sea already, and keeps its look.
            self.set({"fog.base_height": top - HALF_HEIGHT * fog.height})
        else:
            sea = {
                "fog.base_height": top - HALF_HEIGHT * softness,
                "fog.falloff": LN_100 / softness,
                "fog.constant_below_base": True,
            }
            self.set(sea if "fog.density" in self.document.own else sea | {"fog.visibility": 4 * softness})

    def set_visibility_at_eye(self, air: AirAtEye, metres: float) -> None:
        density = (LN_20 / max(metres, 0.3) - air.of_the_rest) / air.share_of_fog
        self.set({"fog.density": min(max(density, 0), 10)})
        if density < 0 and metres < math.inf:
            self.status.say(
                f"With no fog at all, the haze or a bank leaves {air.visibility(0):,.0f} m here.", warning=True
            )
        elif density > 10:
            self.status.say("The fog is too thin this high up. Raise the fog height or the base.", warning=True)

    def follow_ground(self, share: float, lowest: float) -> None:
        """The base moves too, so that the fog keeps its shore. Otherwise a sea would rise over every summit."""
        fog = self.scene.fog
        if fog.follow_ground < 1:
            self._shore = fog.base_height / (1 - fog.follow_ground)
        base = round((1 - share) * max(self._shore, lowest if fog.follow_ground == 1 else self._shore), 3)
        self.set({"fog.follow_ground": share, "fog.base_height": base})
