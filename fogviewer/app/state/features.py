"""The edits that switch a costly feature on, and so may need new programs in the middle of a drag or a walk."""

from typing import Any

from fogviewer.scene import Scene

# The numbers of each feature, and the value at which they leave it off.
_SWITCHED_BY = {
    ("fog.billows", "fog.wisps"): 0,
    ("fog.follow_ground",): 0,
    ("fog.indoors",): 1,
    ("terrain.trees",): 0,
    ("road.width",): 0,
    ("fog.from_sky",): 0,
    ("haze.density",): 0,  # It is costly only with lamps.
}
_TRACE = 1e-9  # It keeps a feature's programs, and cannot be seen.


def with_features_of(shown: Scene, scene: Scene) -> Scene:
    """The nearest to a scene that can be drawn with the programs of the one on show."""
    changes: dict[str, Any] = {}
    for keys, off in _SWITCHED_BY.items():
        was_on, is_on = (any(one.get(key) != off for key in keys) for one in (shown, scene))
        if was_on != is_on:
            changes |= dict.fromkeys(keys, abs(off - _TRACE * was_on))
    scene = scene.changed(changes) if changes else scene
    return scene.model_copy(update={"lamps": shown.lamps})
