"""A scene as some engine will draw it, for showing and measuring what an export loses."""

from fogviewer.scene import Scene
from fogviewer.settings.parameters import Section


class Quirks(Section):
    """Where a game engine's own fog departs from ours in ways that no key can express. See air/quirks.glsl."""

    eye_ceiling: float = 1e9  # m
    start_only_shortens: bool = False
    glow_ignores_cap: bool = False
    ground_unshaded: bool = False
    plain_sky: bool = False  # A gradient stands in for the blurred sky picture.
    has_shadows: bool = True  # in its air
    sunlit_scale: float = 1  # With none, this evens their shade out over lit fog.
    lamps_glow: bool = True
    steps: float = 0  # If it marches, times the fewest; and pixels from one of its rays to the next.
    air_step: int = 1


_NO_QUIRKS = Quirks()


class EngineScene(Scene):
    """A scene as some engine will draw it."""

    quirks: Quirks = Quirks()


def quirks_of(scene: Scene) -> Quirks:
    return getattr(scene, "quirks", _NO_QUIRKS)
