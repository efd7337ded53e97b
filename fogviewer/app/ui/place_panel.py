"""The panel's rows for a place on the earth, and for a date and an hour there."""

import contextlib
import re
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from imgui_bundle import imgui

from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, widgets
from fogviewer.app.ui.controls import Rows
from fogviewer.app.ui.quantities import Travel, shown_place, typed_place
from fogviewer.errors import InputError
from fogviewer.scene.walking import STANDING
from fogviewer.settings.place import Anchor, midnight_before, sunrise_and_sunset

_DAY = 24 * 60  # minutes
_WAYS = "By angle", "By date"


def _anchor(app: AppState) -> Anchor | None:
    """From the land that is shown, so that no file is read in the middle of a frame."""
    frame = app.viewport.frame
    elevation = frame and frame.sunlit.land.elevation
    return app.scene.place.over(elevation.anchor if elevation else None)


def sun_heading(app: AppState, rows: Rows) -> None:
    """Once the place is known, it offers the date."""
    anchor, dated = _anchor(app), app.scene.sun.time is not None
    about = "Place the sun yourself, or put it where it stands at a date and an hour"
    way = rows.heading("Sun", list(_WAYS) if anchor else [], _WAYS[dated], about)
    if anchor and way and way != _WAYS[dated]:
        app.editor.set({"sun.time": None if dated else _after_sunrise(anchor)})


def _after_sunrise(anchor: Anchor) -> datetime:
    """Today, in the time zone that the longitude would have."""
    zone = timezone(timedelta(hours=round(anchor.longitude / 15)))
    midnight = midnight_before(datetime.now(UTC).astimezone(zone))
    sunrise = sunrise_and_sunset(anchor, midnight)[0] or midnight + timedelta(hours=11.5)
    return (sunrise + timedelta(minutes=30)).replace(second=0, microsecond=0)


def date_and_hour(app: AppState, rows: Rows, time: str) -> None:
    moment, anchor = datetime.fromisoformat(time), _anchor(app)
    midnight = midnight_before(moment)
    day, clock, zone = f"{moment:%Y-%m-%d}", f"{moment:%H:%M}", moment.isoformat(timespec="minutes")[16:]
    with rows.row("Date", "sun.time"):
        imgui.push_id("day")
        day = widgets.entry(day, controls.room() - controls.ENTRY - 4) or day
        widgets.tip("Year, month and day")
        imgui.pop_id()
        imgui.same_line(0, 4)
        imgui.push_id("zone")
        zone = widgets.entry(f"UTC{zone}", controls.ENTRY) or zone
        widgets.tip("The clocks' offset from UTC there, with summer time if it applies")
        imgui.pop_id()
    imgui.push_id("hour")
    with rows.row("Time of day", "sun.time"):
        events = sunrise_and_sunset(anchor, midnight) if anchor else (None, None)
        marks = [(event - midnight) / timedelta(minutes=1) for event in events if event]
        minutes = widgets.slider(
            moment.hour * 60 + moment.minute,
            Travel(0, _DAY - 1, decimals=0),
            controls.room() - controls.ENTRY - 4,
            marks,
        )
        named = [f"{name} {event:%H:%M}" for name, event in zip(("Sunrise", "Sunset"), events, strict=True) if event]
        widgets.tip(f"{', '.join(named) or 'The sun neither rises nor sets on this day'}. Shift drags finely.")
        imgui.same_line(0, 4)
        clock = widgets.entry(clock, 56) or clock
        clock = clock if minutes is None else "{:02}:{:02}".format(*divmod(int(minutes), 60))
        imgui.same_line(0, 2)
        if events[0] and imgui.button("Rise", (controls.ENTRY - 58, 0)):
            clock = f"{events[0] + timedelta(minutes=1):%H:%M}"
        widgets.tip(f"Go to sunrise, at {events[0]:%H:%M}" if events[0] else "")
    imgui.pop_id()
    if (text := _moment(day, clock, zone)) != moment.isoformat(timespec="minutes"):
        app.editor.set({"sun.time": text})


def _moment(day: str, clock: str, zone: str) -> str:
    """As people type them: 2026-3-9, 7:05 or 7.05 pm, and UTC-6."""
    with contextlib.suppress(ValueError):
        day = datetime.strptime(re.sub(r"[/. ]", "-", day.strip()), "%Y-%m-%d").date().isoformat()
    if found := re.fullmatch(r"(\d\d?)(?:[:.h]?(\d\d))?\s*([ap]m)?", clock.strip().lower()):
        hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
        clock = f"{hour:02}:{found[2] or '00'}"
    if found := re.fullmatch(
        r"(?:utc|gmt)?\s*(?:([-+]?)(\d\d?)(?::?(\d\d))?)?", zone.strip().lower().replace("\u2212", "-")
    ):
        zone = f"{found[1] or '+'}{int(found[2] or 0):02}:{found[3] or '00'}"
    return f"{day}T{clock}{zone}"


def place(app: AppState, rows: Rows) -> None:
    anchor = _anchor(app)
    with rows.row("Place", "place.latitude", also=("place.longitude",)):
        typed = _typed(app, (anchor.latitude, anchor.longitude) if anchor else None)
        widgets.tip("The latitude and the longitude. With them, the sun can be set by date.")
    if typed:
        app.editor.set({"place.latitude": typed[0], "place.longitude": typed[1]})


def eye_and_target(app: AppState, rows: Rows) -> None:
    if not ((frame := app.viewport.frame) and frame.earth):
        return
    for label, key, point in (("Stand at", "stand", "position"), ("Face", "face", "target")):
        imgui.push_id(key)
        with rows.row(label, f"camera.{point}"):
            x, _, z = app.scene.get(f"camera.{point}")
            typed = _typed(app, frame.coordinates(x, z))
            widgets.tip("Type a latitude and a longitude")
        imgui.pop_id()
        if typed:
            app.editor.walker.go_to({f"camera.{key}": (*typed, STANDING)})


def _typed(app: AppState, now: tuple[float, float] | None) -> Any:
    text = widgets.entry(shown_place(*now) if now else "", controls.room(), "latitude, longitude")
    try:
        return text and typed_place(text)
    except InputError as error:
        app.status.say(str(error), warning=True)
        return None
