"""Where on the earth a scene is, and where the sun and the moon stand there at a given time."""

import math
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from fogviewer.settings import compass


class Anchor(NamedTuple):
    """The land's centre, and the world's x and z for a metre truly east and one truly south.

    A map's grid is often turned a few degrees from true north, and the world's axes follow the grid.
    """

    latitude: float
    longitude: float
    east: tuple[float, ...] = (1, 0)
    south: tuple[float, ...] = (0, 1)

    def world_bearing(self, true_bearing: float) -> float:
        east, south = compass.along(true_bearing)
        x, z = (east * self.east[axis] + south * self.south[axis] for axis in (0, 1))
        return compass.angles((x, 0, z))[0]


def _observer(anchor: Anchor, moment: datetime) -> Any:
    import ephem

    observer = ephem.Observer()
    observer.lat, observer.lon = math.radians(anchor.latitude), math.radians(anchor.longitude)
    observer.date = moment.astimezone(UTC).replace(tzinfo=None)
    return observer


def sky_at(anchor: Anchor, moment: datetime) -> dict[str, dict[str, float]]:
    """The keys of the sun and the moon, as they are seen through the air."""
    import ephem

    observer = _observer(anchor, moment)
    return {
        name: {
            "azimuth": round(anchor.world_bearing(math.degrees(body.az)), 3),
            "elevation": round(math.degrees(body.alt), 3),
        }
        for name, body in (("sun", ephem.Sun(observer)), ("moon", ephem.Moon(observer)))
    }


def midnight_before(moment: datetime) -> datetime:
    return datetime.combine(moment.date(), time(), moment.tzinfo)


@lru_cache(4)
def sunrise_and_sunset(anchor: Anchor, midnight: datetime) -> tuple[datetime | None, datetime | None]:
    """In the day that starts then. Near a pole there may be neither."""
    import ephem

    def found(event: str) -> datetime | None:
        try:
            moment = getattr(_observer(anchor, midnight), event)(ephem.Sun()).datetime().replace(tzinfo=UTC)
        except ephem.CircumpolarError:
            return None
        return moment.astimezone(midnight.tzinfo) if moment < midnight + timedelta(days=1) else None

    return found("next_rising"), found("next_setting")
