"""From what a command line asks for to a scene."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fogviewer.analysis import framing, staging
from fogviewer.scene import Scene, navigation, renumbering, storage, timeline
from fogviewer.scene.lands import Lands, placed
from fogviewer.scene.placing import NEED_LAND
from fogviewer.scene.scene import FIELDS, IN_MOMENTS
from fogviewer.terrain.land import shape_of
from fogviewer.terrain.reading import Progress


def own_keys(preset: Path) -> frozenset[str]:
    """The keys whose values count as the person's: all those of their own file, and none of a built-in preset."""
    return frozenset(() if storage.is_built_in(preset) else FIELDS)


@dataclass(frozen=True)
class Request:
    preset: Path
    terrain: tuple[str, ...]
    settings: Mapping[str, Any]
    fit: bool
    models: tuple[str, ...] = ()

    @property
    def keeps_fog(self) -> bool:
        """Whether it puts a person's own fog on other land."""
        return bool(self.terrain or self.models) and not self.fit and not storage.is_built_in(self.preset)

    def applied_to(self, saved: Scene, lands: Lands, progress: Progress = lambda _: None) -> Scene:
        """The settings win over any fitting."""
        own, scene = own_keys(self.preset), saved
        for file in self.models:
            scene = staging.with_model(scene, file, own)
        # Those that depend on the land wait for it.
        scene = scene.changed(self._but("terrain.", "timeline", *NEED_LAND) if self.terrain else self.settings)
        if self.terrain:
            again = renumbering.repeatable(self._but("models."), "volumes", "lamps", "fog.ramp", "pins")
            scene = framing.on_terrain(scene, self.terrain, again, lands, own, progress)
        elif shape_of(scene.terrain) != shape_of(saved.terrain) and not (self._places_eye or self.models):
            camera = navigation.unburied(scene.camera, lands.land(scene.terrain, progress).field.ground)
            scene = scene.with_camera(camera)
        if self.models:
            first = len(saved.models)
            scene = staging.framed(scene, lands.meshes.read(scene.models[first].file), own, first)
        if self.fit:
            sunlit = lands.sunlit(scene)
            scene = staging.with_fitted_fog(scene, sunlit.land.field, placed(scene, sunlit.meshes))
        again = renumbering.repeatable(
            self._but("terrain.", "models."), "volumes", "lamps", "fog.ramp", "pins", "timeline"
        )
        return scene.changed(again) if self.models or self.fit else scene

    def overridden(self, scene: Scene) -> dict[str, list[str]]:
        """The settings that the applied scene's timeline overrides, each with the stored keys that it loses."""
        settings = renumbering.repeatable(self.settings, *IN_MOMENTS)
        kept = (key for key, value in settings.items() if not renumbering.removal(key, value))
        return {key: lost for key in kept if (lost := timeline.overridden(scene, key))}

    def at(self, scene: Scene, seconds: float) -> Scene:
        """The applied scene at a time. The settings win over the moments."""
        lost = [key for keys in self.overridden(scene).values() for key in keys]
        return scene.at(seconds).changed({key: scene.get(key) for key in lost})

    @property
    def _places_eye(self) -> bool:
        return any(key.startswith(("camera.position", "camera.stand")) for key in self.settings)

    def _but(self, *starts: str) -> dict[str, Any]:
        return {key: value for key, value in self.settings.items() if not key.startswith(starts)}
