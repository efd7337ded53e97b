import numpy as np
import pytest
from PIL import Image

from fogviewer import InputError
from fogviewer.sky.reading import is_panorama, read_sky
from tests import oracle
from tests.sky.making import directions, even, save, with_spot

GRADED = (0.3 + 0.25 * directions(256)).astype(np.float32)


def decoded(picture, level=0):
    texels = picture.levels[level]
    return oracle.linear_of_levels(texels[..., :3]) * 255 / texels[..., 3:] * picture.light.white


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.hdr", {}),
        ("a.exr", {}),
        ("a.exr", {"kind": "half", "tile": 48}),
        ("ciel été.png", {}),
        ("a.jpg", {"quality": 98, "progressive": True}),
    ],
)
def test_each_format_gives_the_same_light(tmp_path, name, options):
    picture = read_sky(save(tmp_path / name, GRADED, **options))
    assert decoded(picture) == pytest.approx(GRADED, abs=0.02)
    assert picture.light.overhead == pytest.approx((0.3, 0.3 + 0.25 * 2 / 3, 0.3), abs=0.005)
    assert picture.light.sun is None


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGBA", "I;16"])
def test_grey_palettes_and_opacity_are_read(tmp_path, mode):
    levels = np.full((32, 64), 128, np.uint8)
    picture = Image.fromarray(levels.astype("u2") * 257) if mode == "I;16" else Image.fromarray(levels).convert(mode)
    if mode.endswith("A"):
        picture.putalpha(40)
    picture.save(tmp_path / "a.png")
    assert read_sky(tmp_path / "a.png").light.overhead == pytest.approx([0.216] * 3, abs=0.002)


def test_values_that_are_no_light_are_harmless(tmp_path):
    light = even("#808080")
    light[5, 5:8] = [[np.nan] * 3, [-9] * 3, [-np.inf] * 3]
    assert read_sky(save(tmp_path / "a.exr", light)).light.overhead == pytest.approx([0.216] * 3, abs=0.002)


def test_a_picture_in_real_units_is_dimmed(tmp_path):
    assert decoded(read_sky(save(tmp_path / "a.exr", 20_000 * even("#808080")))) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_a_sun_is_found_and_its_light_is_kept_apart(tmp_path, seed):
    bearing, elevation = np.random.default_rng(seed).uniform((-180, 4), (180, 80))
    sky = even("#6080c0", 2048)
    picture = read_sky(save(tmp_path / "a.exr", with_spot(sky, bearing, elevation, (9000, 8000, 6000))))
    sun = picture.light.sun
    assert ((sun.bearing - bearing + 180) % 360 - 180, sun.elevation) == pytest.approx((0, elevation), abs=0.3)
    assert sun.light == pytest.approx(np.radians(1) ** 2 * np.array([9000, 8000, 6000]), rel=0.05)
    assert picture.light.overhead == pytest.approx(sky[0, 0], rel=0.01)
    assert decoded(picture, 1)[-1] == pytest.approx(sky[0, ::2], abs=0.01)


def test_a_photographs_sun_is_its_one_white_spot(tmp_path):
    one = with_spot(even("#6080c0", 1024), 40, 20, 1, degrees=3)
    assert read_sky(save(tmp_path / "a.jpg", one)).light.sun[:2] == pytest.approx((40, 20), abs=0.5)
    assert read_sky(save(tmp_path / "b.jpg", with_spot(one, -90, 30, 1, degrees=20))).light.sun is None


@pytest.mark.parametrize("suffix", [".hdr", ".exr", ".png", ".jpg"])
def test_a_damaged_file_is_refused_by_name(tmp_path, suffix):
    path = save(tmp_path / f"dusk{suffix}", np.random.default_rng(0).random((128, 256, 3)))
    whole = path.read_bytes()
    for content in (whole[: len(whole) // 2], whole[:20], b"", b"not a picture"):
        path.write_bytes(content)
        with pytest.raises(InputError, match=f"dusk{suffix}: is .*damaged"):
            read_sky(path)


def test_a_file_that_is_too_large_or_of_another_shape_is_refused_from_its_header(tmp_path):
    (tmp_path / "a.hdr").write_text("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 10000 +X 20000\n" + "\0" * 2_000_000)
    with pytest.raises(InputError, match="20,000 pixels wide"):
        read_sky(tmp_path / "a.hdr")
    with pytest.raises(InputError, match="twice as wide"):
        read_sky(save(tmp_path / "b.png", GRADED[:, :128]))
    with pytest.raises(InputError, match=r"gone\.hdr: cannot be read"):
        read_sky(tmp_path / "gone.hdr")


def test_heights_are_not_taken_for_a_sky(tmp_path):
    assert is_panorama(save(tmp_path / "a.exr", GRADED))
    assert not is_panorama(save(tmp_path / "b.exr", GRADED[..., [1, 1, 1]]))
    assert not is_panorama(save(tmp_path / "c.exr", GRADED[:, :128]))
