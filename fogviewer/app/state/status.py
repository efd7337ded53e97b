"""The last thing that the window had to say, for a few seconds."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fogviewer.errors import InputError

_SECONDS = 7


@dataclass
class Status:
    message: str = ""
    is_warning: bool = False
    until: float = 0.0

    def say(self, message: str, warning: bool = False) -> None:
        self.message, self.is_warning, self.until = message, warning, time.perf_counter() + _SECONDS

    def clear(self) -> None:
        self.message = ""

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """A value that will not do is said, and changes nothing."""
        try:
            yield
        except InputError as error:
            self.say(str(error), warning=True)
