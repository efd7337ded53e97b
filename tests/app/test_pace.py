"""The resolution that a machine settles on, from its simulated frame times."""

import pytest

from fogviewer.app.state.pace import FrameCost, Pace, Quality


def settled(full_frame, refresh, preparing=0.002, start=1.0, keeps_surfaces=False):
    pace, seen = Pace(Quality(start), keeps_surfaces), []
    for frame in range(60):
        scale, samples = quality = pace.quality
        hitch = 0.2 * (frame % 7 == 3)  # as when a shader is compiled
        pace.learn(quality, FrameCost(full_frame * scale**2 * samples + hitch, preparing * samples), refresh)
        seen.append(pace.quality)
    assert len(set(seen[30:])) == 1
    return pace.quality


def test_a_quick_gpu_keeps_its_resolution_and_spends_the_rest_on_samples():
    assert settled(0.004, 1 / 144) == Quality(1, 1)
    assert settled(0.001, 1 / 60, start=0.5) == Quality(1, 4)


def test_a_slow_processor_does_not_lower_the_resolution():
    assert settled(0.001, 1 / 144, preparing=0.03) == Quality(1, 1)


@pytest.mark.parametrize("rate", [60, 144])
def test_a_middling_gpu_holds_the_displays_rate(rate):
    assert 0.5 / rate < 0.02 * settled(0.02, 1 / rate).scale ** 2 < 1 / rate


def test_a_slow_renderer_keeps_half_the_resolution_until_that_is_too_slow():
    assert settled(0.12, 1 / 60).scale == 0.5
    assert 1 / 26 < 0.5 * settled(0.5, 1 / 60).scale ** 2 < 1 / 20


def test_while_only_the_fog_changes_the_air_shrinks_and_the_surfaces_do_not():
    preview = Pace(settled(1.2, 1 / 60, keeps_surfaces=True), keeps_surfaces=True).preview
    assert preview.scale == 1
    assert 1 / 26 < 1.2 / preview.air_step**2 < 1 / 20
    assert Pace(settled(100, 1 / 60, keeps_surfaces=True), keeps_surfaces=True).preview.scale == 1
