"""Numbers as people read, type and drag them."""

import math
import re
from dataclasses import dataclass

from fogviewer.errors import InputError

TIMES = "\u00d7"
_LENGTHS = {"km": 1000.0, "cm": 0.01, "ft": 0.3048}
_ZERO_ZONE = 0.03  # the share of a logarithmic slider that stands for 0 or for infinity


def shown(value: float, unit: str = "") -> str:
    if math.isinf(value):
        return "unlimited"
    if abs(value) >= 1000:
        text = f"{value:,.0f}"
    elif 0 < abs(value) < 1e-4:  # in full, it would not fit its field
        text = f"{value:.3g}".replace("e-0", "e-")
    else:
        decimals = (3 if abs(value) >= 0.01 else 2) - math.floor(math.log10(abs(value))) if value else 1
        text = f"{value:.{decimals}f}".rstrip("0").rstrip(".")
    return text + (unit if unit in ("", "°", "%", TIMES) else f" {unit}")


def typed(text: str, unit: str = "") -> float:
    """Takes "2,000 m", "2 km", "0,005" and "5e-3". A comma before three digits separates thousands, as `shown` does."""
    plain = text.strip().lower().replace("\u2212", "-")
    if plain in ("unlimited", "inf", "infinite", "∞"):
        return math.inf
    factor = 1.0
    if unit == "m" and plain[-2:] in _LENGTHS:
        plain, factor = plain[:-2], _LENGTHS[plain[-2:]]
    plain = plain.removesuffix("x" if unit == TIMES else "").removesuffix(unit.lower()).strip()
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?", plain):
        plain = re.sub("[, ]", "", plain)
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,2})?", plain):
        raise InputError(f"{text.strip()!r} is not a number" + (f" in {unit}" if unit else ""))
    return float(plain.replace(",", ".")) * factor


def shown_place(latitude: float, longitude: float) -> str:
    return f"{abs(latitude):.5f}° {'NS'[latitude < 0]}, {abs(longitude):.5f}° {'EW'[longitude < 0]}"


def typed_place(text: str) -> tuple[float, float]:
    """Takes "46.5, -8.25", "46.5° N 8.25° W" and degrees, minutes and seconds. Letters may put the longitude first."""
    number = r"(\d+(?:\.\d*)?)"
    angle = rf"""([-+]?){number}\s*(?:°\s*(?:{number}\s*['\u2032]\s*(?:{number}\s*["\u2033])?)?)?\s*([NSEW]?)"""
    found = re.fullmatch(rf"{angle}(?:[\s,;]+|(?<=[NSEW])){angle}", text.strip().upper().replace("\u2212", "-"))
    if not found:
        raise InputError(f"{text.strip()!r} is not a latitude and a longitude, such as 46.55, 7.98")
    first, second = (
        (-1 if sign == "-" or letter in ("S", "W") else 1)
        * sum(float(part or 0) / 60**at for at, part in enumerate(parts))
        for sign, *parts, letter in (found.groups()[:5], found.groups()[5:])
    )
    return (second, first) if found[5] in ("E", "W") else (first, second)


@dataclass(frozen=True)
class Travel:
    """How a slider's position, from 0 to 1, maps to its value. Typing can go beyond it."""

    low: float
    high: float
    log: bool = False
    zero: bool = False  # the left end is 0
    endless: bool = False  # the right end is infinity
    decimals: int | None = None  # to round to, if not to about a hundredth of the range

    def position(self, value: float) -> float:
        if (self.zero and value <= 0) or math.isinf(value):
            return float(value > 0)
        value = min(max(value, self.low), self.high)
        scale = math.log if self.log else float
        start, end = self._ends
        return start + (end - start) * (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low))

    def value(self, position: float) -> float:
        start, end = self._ends
        if self.zero and position < start / 2:
            return 0.0
        if self.endless and position > (1 + end) / 2:
            return math.inf
        share = min(max((position - start) / (end - start), 0), 1)
        if self.log:
            value = float(f"{self.low * (self.high / self.low) ** share:.3g}")
        else:
            decimals = 2 - math.floor(math.log10(self.high - self.low)) if self.decimals is None else self.decimals
            value = round(self.low + (self.high - self.low) * share, decimals)
        return min(max(value, self.low), self.high)

    @property
    def _ends(self) -> tuple[float, float]:
        return _ZERO_ZONE * self.zero, 1 - _ZERO_ZONE * self.endless
