"""Every setting, declared once. Validation, the schema, the widgets and the docs' table all come from here."""

import math
import re
from typing import Annotated, Any, Literal, Self, TypeVar

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, Strict, model_validator

LN_20 = math.log(20)  # optical depth that leaves 5% of the light
LN_100 = math.log(100)

_Height = TypeVar("_Height", float, np.ndarray)
Color = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$"), AfterValidator(str.lower)]
_Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]
Point = Annotated[tuple[_Coordinate, _Coordinate, _Coordinate], Strict(False)]  # JSON has lists, not tuples
VOLUME_SIDES = 0.1, 1e6  # m
_Length = Annotated[float, Field(ge=VOLUME_SIDES[0], le=VOLUME_SIDES[1])]
Lengths = Annotated[tuple[_Length, _Length, _Length], Strict(False)]
MAX_MODELS = 64
MAX_VOLUMES = 32  # The shader keeps a bit for each.


def is_local(path: str) -> bool:
    """Presets and models get passed around, so one must never make the program reach the network."""
    return not re.match(r"\w\w+://|[/\\]vsi|[/\\]{2}", path) and "\0" not in path


def _terrain_path(path: str) -> str:
    if not path.strip() or "\0" in path:
        raise ValueError("must be the path of an elevation file, or null for generated land")
    if not is_local(path) or path.lower().endswith(".vrt"):
        raise ValueError(f"must be a local elevation file, not a URL, a network or /vsi path, or a VRT: {path[:80]}")
    return path


def _model_path(path: str) -> str:
    if not (is_local(path) and path.strip()):
        raise ValueError(f"must be a local model file, not a URL or a network path: {path[:80]!r}")
    return path


Fingerprint = Annotated[str, Field(pattern=r"^[0-9]{1,15}-[0-9a-f]{32}$")]


def quantity(default: float | None, low: float, high: float, unit: str = "", *, log_from: float = 0) -> Any:
    """A number in a range. With `log_from`, its slider is logarithmic from there up."""
    return Field(default, ge=low, le=high, json_schema_extra={"unit": unit, "log_from": log_from})


def items(most: int) -> Any:
    """For a tuple of Sections, which is a list in JSON. It starts empty."""
    return Field((), max_length=most, strict=False)


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, strict=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True
    )


class Fog(Section):
    model: Literal["integrated", "surface"] = "integrated"
    """Integrated fog fills the air and adds up along each ray. Surface fog only tints the ground by its height."""
    lighting: Literal["picked", "lit"] = "picked"
    """Picked fog has the colours that you give it. Lit fog takes its light from the sun, the moon and the sky."""
    density: float = quantity(0.005, 0, 10, "1/m", log_from=1e-6)
    """How much light the fog takes out per metre, at the base height."""
    falloff: float = quantity(0.05, 0, 10, "1/m", log_from=1e-5)
    """How fast the fog thins with height. 0 gives plain distance fog."""
    base_height: float = quantity(0.0, -50_000, 50_000, "m")
    """The elevation at which the fog has its stated density."""
    constant_below_base: bool = False
    """Keeps the density constant below the base, which gives a sea of fog."""
    color: Color = "#99b3d9"
    """When picked, the colour of anything that fog or haze hides completely, away from the sun."""
    tint: Color = "#ffffff"
    """When lit, this multiplies the light of the fog and the haze."""
    anisotropy: float = quantity(0.85, 0, 0.95)
    """When lit, how much light keeps its way, and so glows round the sun: Henyey-Greenstein g, 0.85 for droplets."""
    start_distance: float = quantity(0.0, 0, 1e6, "m", log_from=1)
    """The air is clear up to this distance from the eye."""
    max_opacity: float = quantity(1.0, 0, 1)
    """The largest share of anything that fog and haze may hide."""
    billows: float = quantity(0.0, 0, 10_000, "m", log_from=1)
    """How far the fog's level rolls, from trough to crest. Billows also carve the soft edges of volumes."""
    wisps: float = quantity(0.0, 0, 1)
    """How far the fog is torn into patches and streaks. Its mean density stays as it is set."""
    feature_size: float = quantity(600.0, 1, 100_000, "m", log_from=1)
    """The width of one billow or wisp."""
    follow_ground: float = quantity(0.0, 0, 1)
    """The share of the ground's height that lifts the fog. At 1, the base height is measured up from the ground."""

    @property
    def lit(self) -> bool:
        return self.lighting == "lit"

    @property
    def visibility(self) -> float:
        """The distance, at the base height, at which 5% of the light is left. It sets the density."""
        return LN_20 / self.density if self.density else math.inf

    @property
    def height(self) -> float:
        """This far above the base, 1% of the fog is left. It sets the falloff."""
        return LN_100 / self.falloff if self.falloff else math.inf


class Haze(Section):
    density: float = quantity(0.0, 0, 10, "1/m", log_from=1e-6)
    """How much green light the haze takes out per metre, at its base height."""
    falloff: float = quantity(0.0008, 0, 10, "1/m", log_from=1e-5)
    """How fast the haze thins with height."""
    base_height: float = quantity(0.0, -50_000, 50_000, "m")
    """The elevation at which the haze has its stated density."""
    constant_below_base: bool = False
    """Keeps the haze's density constant below its base."""
    blueness: float = quantity(0.0, 0, 4)
    """How much more the haze scatters blue than red (Angstrom exponent): 0 for droplets, 4 for clean air."""


class Wind(Section):
    speed: float = quantity(0.0, 0, 1000, "m/s", log_from=0.5)
    """How fast the wind carries the billows and the wisps."""
    direction: float = quantity(270.0, -360, 360, "°")
    """The compass bearing that the wind blows from. Wisps are drawn out along it."""


def _turned(heading: float) -> np.ndarray:
    """For row vectors: where a thing's own axes point once its north has been turned to a bearing."""
    cosine, sine = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    return np.array([(cosine, 0, sine), (0, 1, 0), (-sine, 0, cosine)])


class Model(Section):
    file: Annotated[str, AfterValidator(_model_path)]
    """A glTF, GLB or OBJ file. In a preset, a relative path starts at the preset's folder."""
    fingerprint: Fingerprint | None = None
    """As for the terrain: if set, only a file with this content will do."""
    position: Point = (0.0, 0.0, 0.0)
    """Where the file's origin lies, as [east, elevation, south] in metres."""
    heading: float = quantity(0.0, -360, 360, "°")
    """How far it is turned clockwise, as seen from above."""
    scale: float = quantity(1.0, 1e-6, 1e4, log_from=1e-3)
    """Metres for each of the file's units."""

    @property
    def axes(self) -> np.ndarray:
        return _turned(self.heading)


class Volume(Section):
    shape: Literal["ellipsoid", "box"] = "ellipsoid"
    """The shape that it fills."""
    position: Point = (0.0, 0.0, 0.0)
    """Its centre, as [east, elevation, south] in metres."""
    size: Lengths = (400.0, 100.0, 400.0)
    """Its whole width, height and length in metres, each from 0.1 to 1,000,000."""
    heading: float = quantity(0.0, -360, 360, "°")
    """The compass bearing along which its length lies."""
    density: float = quantity(0.02, -10, 10, "1/m", log_from=1e-4)
    """What it adds to the fog's density. A negative one clears the fog, down to none."""
    softness: float = quantity(0.7, 0, 1)
    """The share of the way to its centre over which it thickens. 0 is a hard edge round an even density."""

    @property
    def axes(self) -> np.ndarray:
        return _turned(self.heading)


class Sun(Section):
    azimuth: float = quantity(100.0, -360, 360, "°")
    """The sun's compass bearing, clockwise from north."""
    elevation: float = quantity(14.0, -90, 90, "°")
    """The sun's angle above the horizon."""
    color: Color = "#ffe2b8"
    """When picked, the colour of sunlight, on the land and in the glow."""
    tint: Color = "#ffffff"
    """When lit, this multiplies the light of the sun and the moon."""
    strength: float = quantity(1.0, 0, 10, log_from=0.02)
    """Multiplies the sun's light on the land and, when lit, in the fog."""
    glow_strength: float = quantity(0.5, 0, 100, log_from=0.01)
    """When picked, how brightly the fog glows toward the sun, as a multiple of the sun's colour."""
    glow_exponent: float = quantity(8.0, 0, 10_000, log_from=0.5)
    """When picked, how tightly the glow gathers round the sun."""
    shafts: bool = False
    """The land casts shadows into the fog, so only sunlit fog glows."""
    shaft_darkness: float = quantity(0.0, 0, 1)
    """With shafts on, the share of its own colour that picked fog loses in shadow."""


class Sky(Section):
    follow_sun: bool = True
    """Takes the sky's colours from the sun's elevation, in place of the two below. When lit, it is a physical sky."""
    zenith_color: Color = "#5c8fd6"
    """The sky overhead, when it does not follow the sun."""
    horizon_color: Color = "#c9dcf0"
    """The sky at the horizon, when it does not follow the sun."""
    strength: float = quantity(1.0, 0, 10, log_from=0.02)
    """Multiplies the sky's light on the land and, when lit, in the fog and in the sky itself."""
    clouds: float = quantity(0.3, 0, 1)
    """How much of the sky high, thin cloud covers."""


class Camera(Section):
    position: Point = (0.0, 1700.0, 6000.0)
    """The eye, as [east, up, south] in metres."""
    target: Point = (0.0, 700.0, 0.0)
    """The point that the eye looks at and orbits."""
    fov: float = quantity(50.0, 0.1, 170, "°")
    """The vertical field of view."""

    @model_validator(mode="after")
    def _looks_somewhere(self) -> Self:
        if math.dist(self.position, self.target) < 1e-6:
            raise ValueError("position and target are the same point; move one of them")
        return self


class Terrain(Section):
    landscape: Literal["alpine", "hills", "canyon"] = "alpine"
    """The kind of land: its shape when it is generated, and its rock and plants."""
    seed: int = Field(default=1, ge=0, le=2**32 - 1)
    """Each seed gives different land, the same on every machine."""
    visible: bool = True
    """Without the land, only the models are left."""
    file: Annotated[str, AfterValidator(_terrain_path)] | None = None
    """An elevation file, or null for generated land. In a preset, a relative path starts at the preset's folder."""
    fingerprint: Fingerprint | None = None
    """If set, only a file with this content will do. A PNG sets it; finding that file or naming another clears it."""
    width: float | None = quantity(None, 1, 5e7, "m", log_from=100)
    """East to west. Unless set: a file's own, or 24,000 m for generated land, which repeats at this distance."""
    depth: float | None = quantity(None, 1, 5e7, "m", log_from=100)
    """A file's size north to south. Unless set, it keeps its proportion to the width."""
    lowest: float | None = quantity(None, -50_000, 50_000, "m")
    """The height of a heightmap's black, or of another file's lowest ground. Unless set: 0, or the file's own."""
    highest: float | None = quantity(None, -50_000, 50_000, "m")
    """The height of a heightmap's white, or of another file's highest ground. Unless set: a guess, or its own."""
    exaggeration: float = quantity(1.0, 0.1, 100, log_from=0.1)
    """Stretches the land upward. The fog's heights stretch with it, so the fog stays on its contour."""
    relief: float | None = quantity(None, 0, 20_000, "m", log_from=5)
    """The height of generated land's highest peak. Unless set: alpine 1,500 m, hills 520 m, canyon 900 m."""
    roughness: float = quantity(0.5, 0, 1)
    """From smooth, weathered slopes to crags and gullies."""
    snow: float = quantity(0.25, 0, 1)
    """The share of the land's height range, from the top, on which snow can lie."""
    trees: float = quantity(0.0, 0, 1)
    """How thickly trees stand in the woods. At 0 the woods are only painted on."""

    # The fog's heights are true elevations. The world, where the camera is and the land is drawn, is stretched.
    def world_height(self, elevation: _Height) -> _Height:
        return elevation * self.exaggeration

    def elevation(self, world_height: _Height) -> _Height:
        return world_height / self.exaggeration

    @property
    def stretch(self) -> np.ndarray:
        """Takes a volume's position or size into the world."""
        return np.array([1, self.exaggeration, 1])

    def world_falloff(self, falloff: _Height) -> _Height:
        return falloff / self.exaggeration


class Water(Section):
    level: float | None = quantity(None, -50_000, 50_000, "m")
    """The elevation of lakes and the sea, or null for no water. The wind's speed roughens it."""


class Render(Section):
    pipeline: Literal["forward", "deferred"] = "forward"
    """Both give the same picture. Deferred keeps a G-buffer, so editing the fog does not draw the land again."""
    mesh_error: float = quantity(1.0, 0, 64, "px", log_from=0.25)
    """The largest error that simplifying the land may cause on screen. 0 draws every triangle that can show."""
    exposure: float = quantity(0.0, -10, 10, "EV")
    """Brightens or darkens the picture: each step doubles the light."""
    tone_map: Literal["none", "filmic"] = "none"
    """Filmic rolls off the highlights. With none, picked colours appear exactly, and lit ones ease into white."""
