"""From what a command line asks for to a scene."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fogviewer.analysis import framing
from fogviewer.scene import Scene, navigation, storage
from fogviewer.scene.scene import FIELDS
from fogviewer.terrain.land import Lands, shape_of


def own_keys(preset: Path) -> frozenset[str]:
    """The keys whose values count as the person's: all those of their own file, and none of a built-in preset."""
    return frozenset(() if storage.is_built_in(preset) else FIELDS)


@dataclass(frozen=True)
class Request:
    preset: Path
    terrain: str | None
    settings: Mapping[str, Any]
    fit: bool

    @property
    def keeps_fog(self) -> bool:
        """Whether it puts a person's own fog on other land."""
        return bool(self.terrain) and not self.fit and not storage.is_built_in(self.preset)

    def applied_to(self, saved: Scene, lands: Lands) -> Scene:
        """The settings win over any fitting."""
        scene = saved.changed(self.settings)
        if self.terrain:
            scene = framing.on_terrain(scene, self.terrain, self.settings, lands, own_keys(self.preset))
        elif shape_of(scene.terrain) != shape_of(saved.terrain) and not self._places_eye:
            camera = navigation.unburied(scene.camera, lands.land(scene.terrain).field.ground)
            scene = scene.with_camera(camera)
        if self.fit:
            scene = framing.with_fitted_fog(scene, lands.land(scene.terrain).field).changed(self._but_terrain)
        return scene

    @property
    def _places_eye(self) -> bool:
        return any(key.startswith("camera.position") for key in self.settings)

    @property
    def _but_terrain(self) -> dict[str, Any]:
        return {key: value for key, value in self.settings.items() if not key.startswith("terrain.")}
