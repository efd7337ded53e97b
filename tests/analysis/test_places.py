"""A real place: its sun and moon, its coordinates, its imagery, its sea and its first view."""

from datetime import datetime, timedelta

import numpy as np
import pytest
import rasterio
from PIL import Image
from rasterio import Affine, warp

from fogviewer import InputError, Scene
from fogviewer.analysis import framing
from fogviewer.analysis.framing import on_terrain
from fogviewer.cli import main
from fogviewer.render.frame import Frame
from fogviewer.scene.daylight import daylight
from fogviewer.settings import compass
from fogviewer.settings.camera import Lens
from fogviewer.settings.place import Anchor, sunrise_and_sunset
from fogviewer.terrain import noise
from tests.terrain.test_reading import HILLS, UTM, write

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

# The worked example in Reda and Andreas, Solar Position Algorithm for Solar Radiation Applications (NREL, 2008).
GOLDEN, WHEN, ZENITH, AZIMUTH, SUNRISE = (
    (39.742476, -105.1786),
    "2003-10-17T12:30:30-07:00",
    50.11162,
    194.34024,
    "06:12:43",
)
AT_GOLDEN = Scene().changed({"place.latitude": GOLDEN[0], "place.longitude": GOLDEN[1], "sun.time": WHEN})
FROM_ABOVE = {"camera.position": (0, 9000, 1), "camera.target": (0, 0, 0), "camera.fov": 16, "render.mesh_error": 0.5}


def round_golden(path, crs, turn=0, heights=HILLS):
    """With cells of 30 m, turned by so many degrees from the map's own axes."""
    (x,), (y,) = warp.transform("EPSG:4326", crs, [GOLDEN[1]], [GOLDEN[0]])
    cosine, sine = 30 * np.cos(np.radians(turn)), 30 * np.sin(np.radians(turn))
    return write(
        path,
        heights,
        crs,
        Affine(cosine, sine, x - 60 * cosine - 40 * sine, sine, -cosine, y - 60 * sine + 40 * cosine),
    )


def test_the_sun_stands_where_nrel_says():
    assert (AT_GOLDEN.sun.azimuth, 90 - AT_GOLDEN.sun.elevation) == pytest.approx((AZIMUTH, ZENITH), abs=0.01)
    sunrise, _ = sunrise_and_sunset(Anchor(*GOLDEN), datetime.fromisoformat("2003-10-17T00:00-07:00"))
    assert abs(sunrise - datetime.fromisoformat(f"2003-10-17T{SUNRISE}-07:00")) < timedelta(minutes=1)
    assert sunrise_and_sunset(Anchor(80, 0), datetime.fromisoformat("2003-06-21T00:00Z")) == (None, None)


@pytest.mark.parametrize(
    ("crs", "turn"), [("EPSG:32613", 0), ("EPSG:32611", 0), ("EPSG:32613", 35), ("EPSG:3413", 0), ("EPSG:32613", 175)]
)
def test_the_sun_is_right_against_the_land_on_a_turned_grid(tmp_path, offscreen, crs, turn):
    """A cone is put 900 m from the centre, straight toward the sun."""
    (longitude,), (latitude,) = warp.transform(
        f"+proj=aeqd +lat_0={GOLDEN[0]} +lon_0={GOLDEN[1]}",
        "EPSG:4326",
        *900 * np.array([[np.sin(np.radians(AZIMUTH))], [np.cos(np.radians(AZIMUTH))]]),
    )
    with rasterio.open(round_golden(tmp_path / "a.tif", crs, turn)) as file:
        x, y = np.ravel(warp.transform("EPSG:4326", crs, [longitude], [latitude]))
        column, row, _ = np.linalg.solve(np.reshape(file.transform[:9], (3, 3)), (x, y, 1))
    down, across = np.indices(HILLS.shape) + 0.5
    cone = 1000 + 30 * np.maximum(4 - np.hypot(down - row, across - column), 0)
    scene = Scene().changed({"sun.time": WHEN, "terrain.file": round_golden(tmp_path / "a.tif", crs, turn, cone)})
    field = offscreen.lands.land(scene.terrain).field
    weights = np.nan_to_num(field.heights - 1000)
    z, x = (np.indices(weights.shape) * weights).sum(axis=(1, 2)) / weights.sum() * field.cell[::-1] + field.origin[
        ::-1
    ]
    assert scene.sun.azimuth == pytest.approx(compass.angles((x, 0, z))[0], abs=0.5)
    standing = scene.changed({"camera.stand": (latitude, longitude, 2)}).camera.position
    assert standing == pytest.approx((x, field.ground(*standing[::2]) + 2, z), abs=3)
    assert Frame(scene, offscreen.lands.sunlit(scene), (9, 9)).coordinates(x, z) == pytest.approx(
        (latitude, longitude), abs=4e-5
    )


def test_the_time_decides_the_sun_until_an_angle_is_set(tmp_path):
    by_hand = AT_GOLDEN.changed({"sun.elevation": 5})
    assert (by_hand.sun.time, by_hand.sun.azimuth, by_hand.moon) == (None, AT_GOLDEN.sun.azimuth, Scene().moon)
    assert AT_GOLDEN.changed({"place.latitude": 0}).sun.elevation > 70
    (tmp_path / "a.json").write_text(f'{{"sun": {{"time": "{WHEN}"}}, "place": {AT_GOLDEN.place.model_dump_json()}}}')
    assert Scene.load(tmp_path / "a.json") == AT_GOLDEN
    assert Scene().with_look(AT_GOLDEN).sun == AT_GOLDEN.sun.model_copy(update={"time": None})
    assert by_hand.with_look(AT_GOLDEN) == AT_GOLDEN


@pytest.mark.parametrize(
    ("scene", "changes", "cause"),
    [
        (Scene(), {"sun.time": WHEN}, "place.latitude"),
        (AT_GOLDEN, {"sun.time": "2003-10-17T12:30"}, "offset from UTC"),
        (Scene(), {"camera.stand": (1, 2, 3)}, "place.latitude"),
        (AT_GOLDEN, {"camera.stand": (-105, 39, 2)}, "start with a latitude"),
        (AT_GOLDEN, {"camera.face": (39, -105)}, "metres above the ground"),
        (Scene(), {"terrain.crop": (8, 47, 9, 46)}, "south below north"),
        (Scene(), {"terrain.image": "https://127.0.0.1/a.tif"}, "local image"),
        (Scene(), {"terrain.file": ["a.tif", "/vsicurl/a.tif"]}, "local elevation"),
        (Scene(), {"terrain.file": ["a.tif"] * 1025}, "1,024"),
    ],
)
def test_a_value_that_will_not_do_is_named(scene, changes, cause):
    with pytest.raises(InputError, match=f"{next(iter(changes))}: .*{cause}"):
        scene.changed(changes)


def test_the_moon_follows_the_date_and_lights_the_night_by_its_phase():
    eclipse = AT_GOLDEN.changed(
        {"place.latitude": 36.97, "place.longitude": -87.67, "sun.time": "2017-08-21T18:25:30Z"}
    )
    assert eclipse.moon.angles(eclipse.sun) == pytest.approx((eclipse.sun.azimuth, eclipse.sun.elevation), abs=0.05)
    full, half, new = (AT_GOLDEN.changed({"sun.time": f"2003-10-{day}T21:00-07:00"}) for day in ("10", "02", "25"))
    shares = [(light := daylight(one.sun, one.sky, one.moon)).key[1] / light.sky[1] for one in (full, half, new)]
    assert shares[0] > shares[1] > shares[2] == 0


def test_a_half_moon_is_lit_on_the_suns_side(offscreen):
    moon = {"sun.azimuth": 270, "sun.elevation": -20, "moon.azimuth": 180, "moon.elevation": 0.5, "sky.clouds": 0}
    view = {"camera.position": (0, 9000, 0), "camera.target": (0, 9008.73, 1000), "camera.fov": 3}
    picture = offscreen.data(Scene.load("moonlit-night").changed(moon | view), "clear")[70:100, :, 1]
    assert picture[:, 170:180].mean() > 3 * picture[:, 138:148].mean()


def test_the_command_line_stands_on_a_place_at_a_time(tmp_path, capsys):
    sets = [f"sun.time={WHEN}", f"camera.stand=[{GOLDEN[0]},{GOLDEN[1]},50]", "camera.face=[39.7,-105.1786,0]"]
    words = ["render", "classic", "--terrain", str(round_golden(tmp_path / "a.tif", "EPSG:32613")), "--size", "32x32"]
    words += [*(word for one in sets for word in ("--set", one)), "-o", str(tmp_path / "a.png")]
    assert main(words) == 0
    scene = Scene.load(tmp_path / "a.png")
    assert (scene.sun.time, scene.sun.azimuth) == (WHEN, pytest.approx(AZIMUTH, abs=0.2))
    assert scene.camera.position == pytest.approx((0, HILLS[39:41, 59:61].mean() + 50, 0), abs=3)
    assert scene.camera.target[2] == pytest.approx(4716, abs=5)
    assert main([*words, "--set", "camera.stand=[39,-105,2]"]) == 1
    assert "off the land" in capsys.readouterr().err


def image_with_a_mark(path, crs, kind, order):
    """It reaches past the land's west and north, and has a red disc at 499,000 east and 4,999,100 north."""
    (west,), (north,) = warp.transform("EPSG:32632", crs, [497_000], [5_000_600])
    step = 1.5e-4 if crs == "EPSG:4326" else 15
    down, across = np.indices((260, 300)) + 0.5
    x, y = np.reshape(
        warp.transform(crs, "EPSG:32632", (west + step * across).ravel(), (north - step * down).ravel()), (2, 260, 300)
    )
    mark = np.hypot(x - 499_000, y - 4_999_100) < 200
    colours = {"r": 40 + 200 * mark, "g": 120 - 90 * mark, "b": 30 + 0 * x, "-": 250 - 250 * mark}
    bands = np.array([colours[band] for band in order]) * {"u1": 1, "u2": 30, "f4": 0.001}[kind]
    with rasterio.open(
        path, "w", "GTiff", 300, 260, len(order), crs, Affine(step, 0, west, 0, -step, north), np.dtype(kind)
    ) as file:
        file.write(bands.astype(kind))
    return path


@pytest.mark.parametrize(
    ("crs", "kind", "order"),
    [
        ("EPSG:32632", "u1", "rgb"),
        ("EPSG:4326", "u2", "bgr-"),
        ("EPSG:3857", "u1", "bgr---"),
        ("EPSG:32631", "f4", "-bgr---"),
    ],
)
def test_an_image_lies_within_a_cell_of_its_place(tmp_path, offscreen, crs, kind, order):
    files = {
        "terrain.file": write(tmp_path / "a.tif"),
        "terrain.image": image_with_a_mark(tmp_path / "b.tif", crs, kind, order),
    }
    scene = Scene().changed(files | FROM_ABOVE)
    albedo, position = offscreen.data(scene, "albedo"), offscreen.data(scene, "position")
    red = albedo[..., 0] > 2 * albedo[..., 1] + 0.02
    assert position[red].mean(axis=0)[::2] == pytest.approx((499_000 - UTM.c - 1800, UTM.f - 4_999_100 - 1200), abs=10)
    assert ("terrain.image_bands" in offscreen.lands.sunlit(scene).drape.findings.guesses) == (order != "rgb")


def test_a_plain_image_is_stretched_in_both_pipelines_and_a_picture_finds_it_again(tmp_path, offscreen):
    quarters = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]], "u1")
    Image.fromarray(quarters.repeat(50, 0).repeat(20, 1)).save(tmp_path / "b.png")
    scene = Scene().changed(
        {"terrain.file": write(tmp_path / "a.tif"), "terrain.image": tmp_path / "b.png"} | FROM_ABOVE
    )
    assert np.array_equal(offscreen.data(scene, "albedo")[50::80, 110:211:100] > 0.2, quarters > 0)
    deferred = offscreen.picture(scene.changed({"render.pipeline": "deferred"}), view="clear")
    assert np.abs(offscreen.picture(scene, view="clear").astype(int) - deferred).max() <= 1
    words = [
        "render",
        "classic",
        "--terrain",
        scene.terrain.file,
        "--image",
        scene.terrain.image,
        "--size",
        "32x32",
        "-o",
    ]
    assert main([*words, str(tmp_path / "out/a.png")]) == 0
    assert Scene.load(tmp_path / "out/a.png").terrain.image == scene.terrain.image
    assert main([*words, scene.terrain.image]) == 1


def test_imagery_is_decoded_from_srgb(tmp_path, offscreen):
    """By IEC 61966-2-1, the levels 64, 128 and 192 are 0.0513, 0.2159 and 0.5271 of white."""
    Image.new("RGB", (64, 64), (64, 128, 192)).save(tmp_path / "b.png")
    files = {"terrain.file": write(tmp_path / "a.tif"), "terrain.image": tmp_path / "b.png"}
    albedo = offscreen.data(Scene().changed(files | FROM_ABOVE), "albedo")[50:131, 110:211]
    # Ratios leave out the gain, which is the same for all three.
    ratios = np.median(albedo[..., :2] / albedo[..., 2:3], axis=(0, 1))
    assert ratios == pytest.approx((0.0513 / 0.5271, 0.2159 / 0.5271), rel=0.04)


def test_an_image_of_somewhere_else_is_refused(tmp_path, offscreen):
    files = {"terrain.file": round_golden(tmp_path / "a.tif", "EPSG:32613"), "terrain.image": write(tmp_path / "b.tif")}
    with pytest.raises(InputError, match=r"b\.tif: lies elsewhere"):
        offscreen.picture(Scene().changed(files))


def test_a_coast_gets_a_sea_that_covers_all_that_is_at_zero(tmp_path, offscreen):
    heights = np.maximum(HILLS - 1400, 0) * (np.arange(120) > 50)
    scene = on_terrain(Scene.load("dawn-valleys"), write(tmp_path / "a.tif", heights), {}, offscreen.lands)
    assert scene.water.level == 0
    for view in (FROM_ABOVE, {"camera.position": (-1700, 40, 0), "camera.target": (0, 0, 0)}):
        position, albedo = (offscreen.data(scene.changed(view), name) for name in ("position", "albedo"))
        at_sea = albedo[(position[..., 0] < -400) & (np.abs(position[..., 2]) < 1100)]
        assert len(at_sea) > 3000
        assert (at_sea[:, 2] > at_sea[:, 0]).all()
    assert on_terrain(scene, write(tmp_path / "b.tif"), {}, offscreen.lands).water.level is None


def test_snow_and_woods_end_at_their_lines_which_follow_the_latitude(tmp_path, offscreen):
    heights = np.linspace(200, 6000, 120) + 100 * noise.fractal(128, 1, 8, 32)[:80, :120]
    path = write(tmp_path / "a.tif", heights, "EPSG:4326", Affine(0.002, 0, -151, 0, -0.001, 63.1))
    denali = on_terrain(Scene(), path, FROM_ABOVE | {"camera.position": (0, 40_000, 1)}, offscreen.lands)
    assert 600 < denali.terrain.tree_line < 1100 < denali.terrain.snow_line < 2200
    for trees, snow in ((1500, 2500), (3000, 5000)):
        scene = denali.changed({"terrain.tree_line": trees, "terrain.snow_line": snow})
        height, albedo = offscreen.data(scene, "position")[..., 1], offscreen.data(scene, "albedo")
        white, wooded = albedo[..., 2] > 0.4, (albedo[..., 0] < 0.04) & np.isfinite(height)
        assert (np.percentile(height[white], 3), np.percentile(height[wooded], 97)) == pytest.approx(
            (snow, trees), abs=300
        )


@pytest.mark.parametrize("seed", range(8))
def test_the_first_view_is_of_the_land_with_its_summit_in_frame(tmp_path, offscreen, seed):
    rng = np.random.default_rng(seed)
    rows, columns = [(256, 256), (24, 256), (256, 24), (128, 128)][seed % 4]
    heights = (
        1000 + 30 * min(rows, columns) * rng.choice([0.03, 0.3, 1]) * noise.fractal(256, seed, 2, 32)[:rows, :columns]
    )
    down, across = np.indices(heights.shape)
    if seed == 3:
        heights[np.hypot(down - 20, across - 100) > 18] = np.nan
    if seed == 7:
        heights[np.abs(down - across) > 9] = np.nan
    np.save(tmp_path / "a.npy", heights)
    scene = on_terrain(
        Scene().changed({"sun.azimuth": 45 * seed}),
        tmp_path / "a.npy",
        {"terrain.width": 30 * columns},
        offscreen.lands,
    )
    assert np.isfinite(offscreen.data(scene, "distance")).mean() > 0.2
    field = offscreen.lands.land(scene.terrain).field
    x, z = field.origin + 30 * np.array(np.unravel_index(np.nanargmax(heights), heights.shape)[::-1])
    across, down = Lens(scene.camera, (125, 100)).pixel(np.array([x, field.highest, z]) - scene.camera.position)
    assert 5 < across < 120
    assert 5 < down < 95


def test_with_no_fog_the_land_shades_the_table_that_it_stands_on(tmp_path, offscreen):
    above = FROM_ABOVE | {"camera.fov": 40, "sun.azimuth": 90, "sun.elevation": 15, "sky.follow_sun": False}
    row = offscreen.data(Scene().changed({"terrain.file": write(tmp_path / "a.tif")} | above), "clear")[90, :, 1]
    far, west, east = row[-1], row[98], row[222]
    assert west < 0.8 * east < 0.78 * far


def test_dated_moments_keep_their_sun_on_land_that_has_no_place(offscreen, tmp_path):
    moments = [{"seconds": hour, "set": {"sun.time": f"2026-06-21T{hour:02}:00Z"}} for hour in (5, 11)]
    dated = Scene().changed({"terrain.file": str(write(tmp_path / "a.tif", HILLS)), "timeline": moments})
    np.save(tmp_path / "b.npy", HILLS)
    moved = framing.on_terrain(dated, tmp_path / "b.npy", {}, offscreen.lands)
    assert [moved.at(hour).sun.elevation for hour in (5, 11)] == [dated.at(hour).sun.elevation for hour in (5, 11)]
    assert moved.at(11).sun.elevation > 60
