"""Colours and spacing."""

from imgui_bundle import ImVec2, ImVec4, imgui, implot

from fogviewer.app.ui import fonts
from fogviewer.settings.color import srgb_from_hex


def color(code: str, alpha: float = 1.0) -> ImVec4:
    red, green, blue = srgb_from_hex(code)
    return ImVec4(red, green, blue, alpha)


def packed(code: str, alpha: float = 1.0) -> int:
    return imgui.color_convert_float4_to_u32(color(code, alpha))


PANEL, PAIR, FIELD, RAISED, LINE = "#191c22", "#232833", "#2f3642", "#3a4351", "#454e5e"
TEXT, DIM, ACCENT, WARM, GOOD, BAD = "#e4e8ef", "#929cad", "#7fb0ee", "#ffb95e", "#8fd6a0", "#ff8a80"
BACKGROUND = color(PANEL).x, color(PANEL).y, color(PANEL).z

# Font Awesome's code points.
RESET, AIM, DROPPER, DICE, CLOSE, FOLDER = "\uf0e2", "\uf05b", "\uf1fb", "\uf522", "\uf00d", "\uf07b"
PLAY, PAUSE, EARLIER, LATER, BIN, GALLERY = "\uf04b", "\uf04c", "\uf060", "\uf061", "\uf1f8", "\uf00a"


def apply() -> None:
    io, style = imgui.get_io(), imgui.get_style()
    io.set_ini_filename(None)
    io.config_input_text_cursor_blink = False  # Blinking would keep the window awake.
    fonts.load()

    style.window_padding, style.frame_padding, style.item_spacing = ImVec2(12, 8), ImVec2(6, 4), ImVec2(6, 5)
    style.window_border_size, style.popup_border_size, style.scrollbar_size = 0, 1, 9
    style.frame_rounding = style.popup_rounding = style.grab_rounding = style.tab_rounding = 4
    style.separator_text_border_size, style.separator_text_padding = 1, ImVec2(0, 3)
    style.hover_delay_normal = 0.45
    for names, value in {
        "text": color(TEXT),
        "text_disabled": color(DIM),
        "window_bg popup_bg menu_bar_bg scrollbar_bg": color(PANEL),
        "frame_bg title_bg title_bg_active tab": color(FIELD),
        "frame_bg_hovered frame_bg_active button header header_hovered separator": color(RAISED),
        "button_hovered header_active border scrollbar_grab tab_hovered tab_selected": color(LINE),
        "button_active text_selected_bg": color(ACCENT, 0.45),
        "check_mark plot_histogram slider_grab": color(ACCENT),
        "modal_window_dim_bg": color("#000000", 0.45),
    }.items():
        for name in names.split():
            style.set_color_(getattr(imgui.Col_, name), value)
    plots = implot.get_style()
    plots.set_color_(implot.Col_.frame_bg, color(PANEL, 0))
    plots.set_color_(implot.Col_.plot_bg, color("#101318"))
    plots.set_color_(implot.Col_.axis_text, color(DIM))
    plots.set_color_(implot.Col_.axis_grid, color(LINE, 0.5))
    plots.plot_padding, plots.plot_min_size = ImVec2(4, 4), ImVec2(1, 1)
