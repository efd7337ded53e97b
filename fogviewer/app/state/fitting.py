"""Resizing the land, and fitting the camera and the fog to it."""

from fogviewer.analysis import framing, staging
from fogviewer.app.state.document import Document
from fogviewer.app.state.status import Status
from fogviewer.render.frame import Frame
from fogviewer.scene import timeline
from fogviewer.terrain.reading import Elevation


class Fitting:
    def __init__(self, document: Document, status: Status) -> None:
        self._document, self._status = document, status
        self._fit_offered_for: object = None  # the air and the land that were left unfitted

    def exaggerate(self, factor: float) -> None:
        """The camera rises with the land, so that the view keeps its subject."""
        with self._status.refusing():
            old, scene = self._document.scene.terrain, self._document.scene.changed({"terrain.exaggeration": factor})
            moved = timeline.with_cameras_moved(scene, (1, factor / old.exaggeration, 1))
            self._document.edit(moved, gesture="exaggeration", pins=(), places_camera=True)

    def rescale(self, elevation: Elevation, key: str, value: float) -> None:
        """Gives a file its true size. The camera and untouched fog keep their places on the land."""
        with self._status.refusing():
            moved, own = self._document.scene.changed({key: value}), self._document.own
            moved = framing.rescaled(
                moved, elevation.scale(self._document.scene.terrain), elevation.scale(moved.terrain), own
            )
            self._document.edit(moved, gesture=key, pins=(), places_camera=True, own=own)
            self.offer_fit()

    @property
    def offers_fit(self) -> bool:
        return self._fit_offered_for == self._air_and_land

    def offer_fit(self) -> None:
        """If the fog is the person's. The offer stands until the air or the land changes."""
        if framing.has_own_fog(self._document.own):
            self._fit_offered_for = self._air_and_land

    def fit_fog_to_land(self, frame: Frame | None) -> None:
        if frame:
            fitted = staging.with_fitted_fog(self._document.scene, frame.field, frame.models)
            self._document.edit(fitted, own=self._document.own - framing.FITTED_KEYS)

    @property
    def _air_and_land(self) -> object:
        return self._document.scene.fog, self._document.scene.haze, self._document.scene.terrain
