"""The window while programs are compiled, and while a long job runs."""

import numpy as np
import pytest

VIEW = (420, 40, 1270, 680)


@pytest.mark.slow
def test_dragging_a_number_needs_no_new_program(launch):
    window = launch("dawn-valleys", "--set", "haze.density=0")
    window.rest()
    for _ in range(2):  # The first drag of the fog readies the passes that keep the surfaces.
        window.drag("fog.density/slider", (20, 0))
        programs = window.rest()["programs"]
    window.click("pages/Fog")
    window.scroll_page()
    window.click("Shortcuts that game engines take")
    window.scroll_page()
    for key in ("haze.visibility", "fog.start_distance", "fog.max_opacity", "render.exposure"):
        if key == "render.exposure":
            window.click("pages/Light")
            window.scroll_page()
        before = window.scene.get(key)
        window.drag(window.place(f"{key}/slider", 0.3), (25, 0))
        assert window.scene.get(key) != before
        assert window.rest()["programs"] == programs, key


@pytest.mark.slow
def test_the_window_answers_while_a_feature_is_compiled(launch):
    window = launch("dawn-valleys")
    window.rest()
    picked = window.picture(VIEW)
    window.feed(("hold_compiler", True))
    window.move("Lit")
    window.xdotool("click", 1)
    frames = window.until(lambda state: state["compiling"])["frames"]
    window.xdotool(*window.pointer_to("pages/Light"), "sleep", 0.2, "click", 1)
    assert window.until(lambda state: state["page"] == "Light")["frames"] > frames
    assert window.state["compiling"]
    assert np.array_equal(window.picture(VIEW), picked)
    window.feed(("hold_compiler", False))
    window.rest()
    assert np.abs(window.picture(VIEW) - picked).mean() > 10


@pytest.mark.slow
def test_a_drag_that_turns_a_feature_on_goes_on_drawing_while_it_is_compiled(launch):
    window = launch("dawn-valleys")
    window.rest()
    window.click("pages/Fog")
    level = window.picture(VIEW)
    window.feed(("hold_compiler", True))
    x, y = window.place("fog.follow_ground/slider", 0.6)  # which also moves the base
    window.xdotool("mousemove", x, y, "sleep", 0.2, "click", 1)
    window.until(lambda state: state["compiling"])
    window.xdotool("mousemove", 800, 400, "sleep", 0.2, "click", "--repeat", 8, 4)
    window.until(lambda _: np.abs(window.picture(VIEW) - level).mean() > 8)
    assert window.state["compiling"]
    without_mist = window.picture(VIEW)
    window.feed(("hold_compiler", False))
    window.rest()
    assert np.abs(window.picture(VIEW) - without_mist).mean() > 4


@pytest.mark.slow
def test_the_search_for_a_picked_look_can_be_cancelled(launch):
    window = launch("moonlit-night")
    window.rest()
    lit = window.scene
    window.click("pages/Light")
    window.move("Make it picked")
    window.xdotool("click", 1)
    window.until(lambda state: state["writing"])
    window.xdotool(*window.pointer_to("Cancel"), "sleep", 0.2, "click", 1)
    window.until(lambda state: not state["writing"])
    assert window.scene == lit
