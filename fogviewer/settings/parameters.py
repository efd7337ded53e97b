"""The settings, declared once, here and in lamp.py. Validation, the schema, widgets and the docs' table follow."""

import math
import re
from datetime import datetime
from pathlib import PurePath
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeVar

import numpy as np
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, Strict, model_validator

from fogviewer.formats import MAX_TILES
from fogviewer.settings.place import Anchor

LN_20 = math.log(20)  # optical depth that leaves 5% of the light
LN_100 = math.log(100)
HALF_HEIGHT = math.log(2) / LN_100  # of a layer's height, above which half of it is left

_Height = TypeVar("_Height", float, np.ndarray)
Color = Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$"), AfterValidator(str.lower)]
_Coordinate = Annotated[float, Field(ge=-1e7, le=1e7)]
Point = Annotated[tuple[_Coordinate, _Coordinate, _Coordinate], Strict(False)]  # JSON has lists, not tuples
VOLUME_SIDES = 0.1, 1e6  # m
_Length = Annotated[float, Field(ge=VOLUME_SIDES[0], le=VOLUME_SIDES[1])]
Lengths = Annotated[tuple[_Length, _Length, _Length], Strict(False)]
MAX_MODELS, MAX_PINS, MAX_STOPS = 64, 9, 8
MAX_VOLUMES = 32  # The shader keeps a bit for each.
MAX_SHIFT = 9e9  # m; more than the fastest wind blows in all the time that there is


def is_local(path: str) -> bool:
    """Presets and models get passed around, so one must never make the program reach the network."""
    return not re.match(r"\w\w+://|[/\\]vsi|[/\\]{2}", path) and "\0" not in path


def _terrain_paths(value: Any) -> Any:
    if not isinstance(value, list | tuple):
        return _terrain_path(value)
    if not 0 < len(value) <= MAX_TILES:
        raise ValueError(f"can list from 1 to {MAX_TILES:,} tiles, not {len(value):,}")
    return tuple(map(_terrain_path, value))


def _terrain_path(path: Any) -> str:
    if not isinstance(path, str) or not path.strip() or "\0" in path:
        raise ValueError("must be the path of an elevation file, a list of them, or null for generated land")
    if not is_local(path) or path.lower().endswith(".vrt"):
        raise ValueError(f"must be a local elevation file, not a URL, a network or /vsi path, or a VRT: {path[:80]}")
    return path


def _local(kind: str) -> AfterValidator:
    def checked(path: str) -> str:
        if not (is_local(path) and path.strip()) or path.lower().endswith(".vrt"):
            raise ValueError(f"must be a local {kind} file, not a URL or a network path: {path[:80]!r}")
        return path

    return AfterValidator(checked)


def numbers(value: Any, count: int, form: str) -> tuple[Any, ...]:
    if not (isinstance(value, list | tuple) and len(value) == count) or not all(
        type(part) in (int, float) and abs(part) < 1e9 for part in value
    ):
        raise ValueError(f"must be {form}, not {str(value)[:60]}")
    return tuple(value)


def _crop(value: Any) -> Any:
    west, south, east, north = box = numbers(value, 4, "[west, south, east, north] in degrees")
    if not (-90 <= south < north <= 90 and max(abs(west), abs(east)) <= 360 and west != east):
        raise ValueError(f"must be [west, south, east, north] in degrees, with south below north, not {list(box)}")
    if east < west and (east - west) % 360 > 90:  # Only a box across the date line runs that way.
        raise ValueError(f"must have its west, {west:g}, before its east, {east:g}")
    return box


def _no_data(value: Any) -> Any:
    if value != "none" and not (type(value) in (int, float) and abs(value) < 1e39):
        raise ValueError(f'must be a number, "none", or null for a guess, not {str(value)[:60]!r}')
    return value


def _moment(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        moment = None
    if not (moment and moment.tzinfo and 1000 <= moment.year < 3000):
        raise ValueError(
            f"must be a date and a time with its offset from UTC, such as 2026-10-17T07:30+02:00, not {text[:60]!r}"
        )
    return moment.isoformat()


Fingerprint = Annotated[str, Field(pattern=r"^[0-9]{1,15}-[0-9a-f]{32}(-[0-9a-f]{32})?$")]
_Band = Annotated[int, Field(ge=1, le=9999)]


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


class Layer(Section):
    """Of fog or of haze."""

    if TYPE_CHECKING:
        density: float
        falloff: float

    @property
    def visibility(self) -> float:
        """The distance, at the base height, at which 5% of the light is left. It sets the density."""
        return LN_20 / self.density if self.density else math.inf

    @property
    def height(self) -> float:
        """This far above the base, 1% of it is left. It sets the falloff."""
        return LN_100 / self.falloff if self.falloff else math.inf


class Stop(Section):
    distance: float = quantity(0.0, 0, 1e7, "m", log_from=1)
    """How far from the eye it is."""
    color: Color = "#99b3d9"
    """The colour of a thing at that distance which the fog hides completely."""


class Fog(Layer):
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
    ramp: tuple[Stop, ...] = items(MAX_STOPS)
    """When picked, colours by distance in the place of that one. The sky takes the farthest."""
    from_sky: float = quantity(0.0, 0, 1)
    """When picked, how far the fog takes its colour from the blurred sky in the same direction."""
    follow_sun: bool = False
    """When picked, its colour and the sun's are those of a low sun. They pale toward noon, and the fog dims at dusk."""
    tint: Color = "#ffffff"
    """When lit, this multiplies the light of the fog and the haze."""
    anisotropy: float = quantity(0.85, 0, 0.95)
    """How much light keeps its way, and so glows round lamps and a lit sun: Henyey-Greenstein g, 0.85 for droplets."""
    start_distance: float = quantity(0.0, 0, 1e6, "m", log_from=1)
    """The air is clear up to this distance from the eye."""
    end_distance: float | None = quantity(None, 0.1, 1e7, "m", log_from=1)
    """Things fade into the sky behind them, and at this distance are gone, as at a game's far plane."""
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
    indoors: float = quantity(1.0, 0, 1)
    """The share of the fog's density that is left under a model's roof. The haze and the volumes stay, as dust."""

    @property
    def lit(self) -> bool:
        return self.lighting == "lit"

    @property
    def sea_level(self) -> float:
        """The elevation at which half of the density is left, for fog that does not wholly follow the ground."""
        return (self.base_height + HALF_HEIGHT * self.height) / (1 - self.follow_ground)

    @property
    def stops(self) -> list[Stop]:
        """The ramp's, nearest first. Two at one distance keep their order."""
        return sorted(self.ramp, key=lambda stop: stop.distance)


class Haze(Layer):
    density: float = quantity(0.0, 0, 10, "1/m", log_from=1e-6)
    """How much green light the haze takes out per metre, at its base height."""
    falloff: float = quantity(0.0008, 0, 10, "1/m", log_from=1e-5)
    """How fast the haze thins with height."""
    base_height: float = quantity(0.0, -50_000, 50_000, "m")
    """The elevation at which the haze has its stated density."""
    constant_below_base: bool = False
    """Keeps the haze from getting any thicker below its base."""
    blueness: float = quantity(0.0, 0, 4)
    """How much more the haze scatters blue than red (Angstrom exponent): 0 for droplets, 4 for clean air."""
    color: Color | None = None
    """When picked, the haze's own colour. Unless set, it is the fog's."""


class Wind(Section):
    speed: float = quantity(0.0, 0, 1000, "m/s", log_from=0.5)
    """How fast the wind carries the billows and the wisps."""
    direction: float = quantity(270.0, -360, 360, "°")
    """The compass bearing that the wind blows from."""
    pattern_direction: float | None = quantity(None, -360, 360, "°")
    """The bearing along which wisps are drawn out. Unless set, it is the wind's. It is held when the wind turns."""
    shift_east: float = quantity(0.0, -MAX_SHIFT, MAX_SHIFT, "m")
    """How much further east the pattern has drifted than this wind blows in this time. A change of wind sets it."""
    shift_south: float = quantity(0.0, -MAX_SHIFT, MAX_SHIFT, "m")
    """The same, to the south."""

    @property
    def grain(self) -> float:
        """The bearing along which the pattern lies."""
        return self.direction if self.pattern_direction is None else self.pattern_direction


def _turned(heading: float) -> np.ndarray:
    """For row vectors: where a thing's own axes point once its north has been turned to a bearing."""
    cosine, sine = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    return np.array([(cosine, 0, sine), (0, 1, 0), (-sine, 0, cosine)])


class Model(Section):
    file: Annotated[str, _local("model")]
    """A glTF, GLB or OBJ file, or a zip that holds one. In a preset, a relative path starts at the preset's folder."""
    fingerprint: Fingerprint | None = None
    """As for the terrain: if set, only this content will do, also in the files that it names."""
    position: Point = (0.0, 0.0, 0.0)
    """Where the file's origin lies, as [east, elevation, south] in metres."""
    heading: float = quantity(0.0, -360, 360, "°")
    """How far it is turned clockwise, as seen from above."""
    scale: float = quantity(1.0, 1e-6, 1e4, log_from=1e-3)
    """Metres for each of the file's units."""
    up: Literal["y", "z"] = "y"
    """The file's axis that points up. It is often z in a survey or a CAD file, whose y then points north."""
    lights: bool = True
    """The lights in its file shine, as lamps, and its bright windows and signs glow in the fog."""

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
    time: Annotated[str, AfterValidator(_moment)] | None = None
    """ISO 8601 with an offset from UTC. While set, it places the sun and the moon; moving either clears it."""


class Moon(Section):
    azimuth: float | None = quantity(None, -360, 360, "°")
    """When lit, the moon's compass bearing. Unless set, it is opposite the sun."""
    elevation: float | None = quantity(None, -90, 90, "°")
    """Its angle above the horizon. Unless set, it is opposite the sun, and so full."""
    strength: float = quantity(1.0, 0, 10, log_from=0.02)
    """Multiplies its light. At 0 the night is moonless, and only the stars and the lamps are left."""

    def angles(self, sun: Sun) -> tuple[float, float]:
        azimuth = (sun.azimuth + 180) % 360 if self.azimuth is None else self.azimuth
        return azimuth, -sun.elevation if self.elevation is None else self.elevation


class Place(Section):
    latitude: float | None = quantity(None, -90, 90, "°")
    """Degrees north, for sun.time. Unless set, it is that of a georeferenced file's centre."""
    longitude: float | None = quantity(None, -180, 180, "°")
    """Degrees east, in the same way."""

    def over(self, own: Anchor | None) -> Anchor | None:
        """What is set here takes the place of a file's own."""
        if own:
            return own._replace(**{name: value for name, value in self if value is not None})
        return None if self.latitude is None or self.longitude is None else Anchor(self.latitude, self.longitude)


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
    image: Annotated[str, _local("image")] | None = None
    """An equirectangular .hdr, .exr, .png or .jpg, which takes the place of the sky, its clouds and its light."""
    image_fingerprint: Fingerprint | None = None
    """As for the terrain: if set, only a picture with this content will do."""
    image_heading: float = quantity(0.0, -360, 360, "°")
    """The compass bearing that the middle of that picture faces."""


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

    @property
    def is_map_view(self) -> bool:
        """Whether it looks straight down, when north is up."""
        return self.position[::2] == self.target[::2] and self.position[1] > self.target[1]


class Terrain(Section):
    landscape: Literal["alpine", "hills", "canyon"] = "alpine"
    """The kind of land: its shape when it is generated, and its rock and plants."""
    seed: int = Field(default=1, ge=0, le=2**32 - 1)
    """Each seed gives different land, the same on every machine."""
    visible: bool = True
    """Without the land, only the models are left."""
    file: Annotated[str | tuple[str, ...], BeforeValidator(_terrain_paths)] | None = None
    """An elevation file, a folder, an archive or a list of up to 1,024 tiles; or null for generated land."""
    fingerprint: Fingerprint | Annotated[tuple[Fingerprint | None, ...], Strict(False)] | None = None
    """If set, only a file with this content will do. A PNG sets it; finding that file or naming another clears it."""
    crop: Annotated[tuple[float, float, float, float], BeforeValidator(_crop)] | None = None
    """The part of the file to read, as [west, south, east, north] in degrees."""
    height_unit: Literal["m", "ft", "us-ft", "dm", "cm", "mm", "km", "relative"] | None = None
    """The unit of the file's heights. Relative ones are only higher and lower. Unless set: its own, or a guess."""
    cell_unit: Literal["m", "degrees"] | None = None
    """The unit of its coordinates, if it names no coordinate system or a wrong one. Unless set, it is guessed."""
    encoding: Literal["grey", "terrain-rgb", "terrarium", "gsi"] | None = None
    """How a picture's colours hold heights. Unless set, it is guessed."""
    nodata: Annotated[float | Literal["none"], BeforeValidator(_no_data)] | None = None
    """A value that means no data, besides any that the file declares. With "none", every value is ground."""
    keep_spikes: bool = False
    """Keeps lone cells that stand far above or below all the land round them."""
    raw_type: Literal["uint8", "uint16", "uint16-be", "int16", "int16-be", "float32", "float32-be"] | None = None
    """The type of a RAW file's numbers, where "be" is big-endian. Unless set, it is guessed."""
    raw_columns: int | None = Field(default=None, ge=2, le=32_768)
    """How many cells a RAW file has from west to east. Unless set, it is guessed."""
    image: Annotated[str, _local("image")] | None = None
    """A picture to drape on the land. A georeferenced one lies where it belongs, and a plain one is stretched."""
    image_fingerprint: Fingerprint | None = None
    """As for the terrain: if set, only an image with this content will do."""
    image_bands: Annotated[tuple[_Band, _Band, _Band], Strict(False)] | None = None
    """The image's bands for red, green and blue, counted from 1. Unless set: its own, or a guess."""
    width: float | None = quantity(None, 1, 5e7, "m", log_from=100)
    """East to west. Unless set: a file's own, or 24,000 m for generated land, which repeats at this distance."""
    depth: float | None = quantity(None, 1, 5e7, "m", log_from=100)
    """A file's size north to south. Unless set, it keeps its proportion to the width."""
    lowest: float | None = quantity(None, -50_000, 50_000, "m")
    """The height of a heightmap's black, or of another file's lowest ground. Unless set: 0, or the file's own."""
    highest: float | None = quantity(None, -50_000, 50_000, "m")
    """The height of a heightmap's white, or of another file's highest ground. Unless set: a guess, or its own."""
    surroundings: bool = False
    """Invents lower land round a file's own, to hide its edge. A view from straight above shows only the file."""
    exaggeration: float = quantity(1.0, 0.1, 100, log_from=0.1)
    """Stretches the land upward. The fog's heights stretch with it, so the fog stays on its contour."""
    relief: float | None = quantity(None, 0, 20_000, "m", log_from=5)
    """The height of generated land's highest peak. Unless set: alpine 1,500 m, hills 520 m, canyon 900 m."""
    roughness: float = quantity(0.5, 0, 1)
    """From smooth, weathered slopes to crags and gullies."""
    crags: float = quantity(0.0, 0, 1)
    """How strongly crags and ledges stand out of steep ground, and stones lie underfoot. A file's own heights stay."""
    snow: float = quantity(0.25, 0, 1)
    """The share of the land's height range, from the top, on which snow can lie."""
    snow_line: float | None = quantity(None, -50_000, 50_000, "m")
    """The elevation above which snow lies. If set, it takes the place of terrain.snow."""
    tree_line: float | None = quantity(None, -50_000, 50_000, "m")
    """The elevation at which the woods end. Unless set, it is a share of the land's height range."""
    trees: float = quantity(0.0, 0, 1)
    """How thickly trees stand in the woods. At 0 the woods are only painted on."""

    @model_validator(mode="after")
    def _has_a_fingerprint_for_each_file(self) -> Self:
        if self.files and len(self.fingerprints) != len(self.files):
            raise ValueError("fingerprint must have one item for each file; remove it")
        return self

    @property
    def files(self) -> tuple[str, ...]:
        return (self.file,) if isinstance(self.file, str) else self.file or ()

    @property
    def fingerprints(self) -> tuple[str | None, ...]:
        return (
            (self.fingerprint,) if isinstance(self.fingerprint, str) else self.fingerprint or (None,) * len(self.files)
        )

    @property
    def name(self) -> str:
        """Of its file, for messages."""
        return f"{len(self.files)} tiles" if self.files[1:] else PurePath(*self.files).name

    # The fog's heights are true elevations. The world, where the camera is and the land is drawn, is stretched.
    def world_height(self, elevation: _Height) -> _Height:
        return elevation * self.exaggeration

    def elevation(self, world_height: _Height) -> _Height:
        return world_height / self.exaggeration

    @property
    def world_tree_line(self) -> float | None:
        return None if self.tree_line is None else self.world_height(self.tree_line)

    @property
    def stretch(self) -> np.ndarray:
        """Takes a volume's position or size into the world."""
        return np.array([1, self.exaggeration, 1])

    def world_falloff(self, falloff: _Height) -> _Height:
        return falloff / self.exaggeration


# The keys that say how its file is read.
READING_KEYS = ("crop", "height_unit", "cell_unit", "encoding", "nodata", "keep_spikes", "raw_type", "raw_columns")


class Water(Section):
    level: float | None = quantity(None, -50_000, 50_000, "m")
    """The elevation of lakes and the sea, or null for no water. The wind's speed roughens it."""


class Road(Section):
    width: float = quantity(0.0, 0, 100, "m")
    """The width of a straight, wet road that is laid on the land, and cleared of trees. At 0 there is none."""
    start: Point = (0.0, 0.0, 0.0)
    """One of its ends, as [east, elevation, south] in metres. It follows the ground, whatever the elevation."""
    end: Point = (0.0, 0.0, -1000.0)
    """The other."""

    def distance_to(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        """Metres over the ground from its edge."""
        (east, south), x, z = np.subtract(self.end, self.start)[::2], x - self.start[0], z - self.start[2]
        along = np.clip((x * east + z * south) / max(east**2 + south**2, 1e-9), 0, 1)
        return np.hypot(x - along * east, z - along * south) - self.width / 2


class Pin(Section):
    point: Point = (0.0, 0.0, 0.0)
    """A point of the world."""
    hidden: float = quantity(0.5, 0, 0.999)
    """The share of it that should be hidden. It changes the fog only when it is moved in the window."""


class Reference(Section):
    file: Annotated[str, _local("picture")] | None = None
    """A photograph that the window shows beside the fog."""


class Render(Section):
    pipeline: Literal["forward", "deferred"] = "forward"
    """Both give the same picture. Form, light shafts, water and a drag of the fog are always drawn deferred."""
    mesh_error: float = quantity(1.0, 0, 64, "px", log_from=0.25)
    """The largest error that simplifying the land may cause on screen. 0 draws every triangle that can show."""
    exposure: float = quantity(0.0, -10, 10, "EV")
    """Brightens or darkens the picture: each step doubles the light."""
    tone_map: Literal["none", "filmic"] = "none"
    """Filmic rolls off the highlights. With none, picked colours appear exactly, and lit ones ease into white."""
