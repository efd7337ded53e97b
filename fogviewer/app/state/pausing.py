"""Long work that takes turns with the window. It runs in a greenlet, since OpenGL belongs to one thread."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

from greenlet import getcurrent, greenlet

_Value = TypeVar("_Value")
_TURN = 0.012  # s for which work runs before it gives way
_turn_began = [0.0]


def wait() -> bool:
    """Gives the window a turn. Outside pausable work that cannot be, and it says so."""
    if window := getcurrent().parent:
        window.switch()
    return window is not None


def pause_if_due() -> None:
    if time.perf_counter() - _turn_began[0] > _TURN:
        wait()


def pausable(work: Callable[[Callable[[_Value], None]], object], first: _Value) -> Generator[_Value, None, None]:
    """Runs work in steps, each of which yields what it last reported. Closing the generator cancels the work."""
    reported = [first]

    def report(value: _Value) -> None:
        reported[0] = value
        wait()

    task = greenlet(lambda: work(report))
    try:
        while True:
            _turn_began[0] = time.perf_counter()
            task.switch()
            if task.dead:
                return
            yield reported[0]
    finally:
        if task:
            task.throw()


def pausable_steps(steps: Generator[_Value, None, None], first: _Value) -> Generator[_Value, None, None]:
    """The same for work that is in steps already, any of which may have to wait for the compiler."""

    def work(report: Callable[[_Value], None]) -> None:
        with closing(steps):
            for value in steps:
                report(value)

    return pausable(work, first)
