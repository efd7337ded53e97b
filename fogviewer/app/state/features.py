"""The numbers that switch a costly feature on as they leave zero, and so may need new programs during a drag."""

from fogviewer.scene import Scene

_SWITCHED_BY = ("fog.billows", "fog.wisps"), ("fog.follow_ground",), ("terrain.trees",)
_TRACE = 1e-9  # It keeps a feature's programs, and cannot be seen.


def with_features_of(shown: Scene, scene: Scene) -> Scene:
    """The nearest to a scene that can be drawn with the programs of the one on show."""
    changes: dict[str, float] = {}
    for keys in _SWITCHED_BY:
        was_on, is_on = (any(map(one.get, keys)) for one in (shown, scene))
        if was_on != is_on:
            changes |= dict.fromkeys(keys, _TRACE * was_on)
    return scene.changed(changes) if changes else scene
