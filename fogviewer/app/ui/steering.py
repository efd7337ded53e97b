"""Moving the camera with the mouse and the keys: orbiting it from above, or looking out of it on foot and in flight."""

from imgui_bundle import imgui

from fogviewer.app.state.app import AppState
from fogviewer.scene import navigation, walking

_DEGREES_PER_PICTURE = 110  # of orbit, for a drag as long as the picture is high
_NOTCH = 0.25  # s of walking for one of the wheel
_RUN = 4  # times as fast, with Shift


def drag(app: AppState, right: float, down: float) -> None:
    """By shares of the picture's height."""
    if not (right or down):
        return
    camera, ground = app.scene.camera, app.viewport.ground
    if app.editor.walker.first_person:
        camera = walking.looked(camera, 1.5 * camera.fov * right, -1.5 * camera.fov * down)
    elif imgui.get_io().key_shift or imgui.is_mouse_down(1) or imgui.is_mouse_released(1):
        camera = navigation.panned(camera, right, down, ground)
    else:
        camera = navigation.orbited(camera, -right * _DEGREES_PER_PICTURE, down * _DEGREES_PER_PICTURE, ground)
    app.document.move_camera(camera)


def closer(app: AppState, notches: float) -> None:
    if app.editor.walker.first_person:
        app.editor.walker.walk(_NOTCH * notches, 0, 0)
    else:
        app.document.move_camera(navigation.zoomed(app.scene.camera, notches, app.viewport.ground))


def keys(app: AppState) -> None:
    key, io = imgui.Key, imgui.get_io()

    def seconds(*held: imgui.Key) -> float:
        """A tap is a fixed step, and holding goes on at a fixed speed."""
        elapsed = min(io.delta_time, 0.1)
        return sum(0.05 if imgui.is_key_pressed(one, False) else elapsed * imgui.is_key_down(one) for one in held)

    turning = (
        -1.0 if app.editor.walker.first_person else 0.4
    )  # An orbit's arrows drag the land, and these turn the head.
    right, down = seconds(key.left_arrow) - seconds(key.right_arrow), seconds(key.up_arrow) - seconds(key.down_arrow)
    drag(app, turning * right, turning * down)
    if nearer := seconds(key.equal, key.keypad_add, key.page_up) - seconds(
        key.minus, key.keypad_subtract, key.page_down
    ):
        closer(app, 8 * nearer)
    ways = [seconds(more) - seconds(less) for more, less in ((key.w, key.s), (key.d, key.a), (key.e, key.q))]
    if any(ways):
        app.editor.walker.walk(*(way * (_RUN if io.key_shift else 1) for way in ways))
