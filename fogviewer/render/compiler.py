"""Compiling in another process, so that the window never waits. A thread would not do: moderngl holds Python's lock."""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from fogviewer.render.gpu import Computation, Gpu
from fogviewer.render.passes import Draw, Format
from fogviewer.render.rehearsal import DONE, Rehearsal, variant_of

_IDLE = 2.0  # s after which the other process ends, and its memory is free again
_LOADING = 0.05  # s for which `poll` goes on loading programs
_COMMAND = sys.executable, "-c", "from fogviewer.render.rehearsal import main; main()"

_Key = tuple[object, ...]


class Compiling(Exception):
    """What was asked for needs programs that are on their way. Ask again once they are there."""


class BackgroundCompiler:
    def __init__(self, gpu: Gpu, wait: Callable[[], bool]) -> None:
        """`wait` lets other work run for a while, or says that the caller cannot be paused."""
        self._gpu, self._wait = gpu, wait
        self._awaited: set[_Key] = set()
        self._failed: set[_Key] = set()
        self._to_compile: queue.Queue[tuple[_Key, Rehearsal]] = queue.Queue()
        self._compiled: queue.Queue[tuple[_Key, Rehearsal]] = queue.Queue()
        self.in_background = False  # There is nothing to keep answering until the first picture shows.
        gpu.before_drawing, gpu.after_slow_work = self._require, self._give_way
        threading.Thread(target=self._serve, daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    def poll(self) -> bool:
        """Loads what the other process has compiled. Says whether that was the last of it."""
        began, was_busy = time.perf_counter(), self.busy
        while not self._compiled.empty() and time.perf_counter() - began < _LOADING:
            key, rehearsal = self._compiled.get()
            self._awaited.remove(key)
            self._failed.add(key)  # If this raises, the real draw is let through to report it.
            rehearsal.perform(self._gpu)
            self._failed.remove(key)
            self._gpu.programs.get(rehearsal.work).variants.add(key)
        return was_busy and not self.busy

    def _require(self, works: Iterable[Draw | Computation], target: Format | None) -> None:
        lacking = set()
        for work in works:
            key, program = (self._gpu.programs.key(work), *variant_of(work, target)), self._gpu.programs.loaded(work)
            if not self.in_background:
                self._gpu.programs.get(work).variants.add(key)
            elif not (program and key in program.variants) and key not in self._failed:
                lacking.add(key)
                if key not in self._awaited:
                    self._awaited.add(key)
                    self._to_compile.put((key, Rehearsal.of(work, target)))
        while not self._awaited.isdisjoint(lacking):
            if not self._wait():
                raise Compiling

    def _give_way(self) -> None:
        if self.in_background and not self._wait():
            raise Compiling

    def _serve(self) -> None:
        """If the other process fails, as where there is no OpenGL without a window, `poll` does the compiling."""
        while True:
            pending: tuple[_Key, Rehearsal] | None = self._to_compile.get()
            with contextlib.suppress(OSError, queue.Empty), _started() as process:
                assert process.stdin and process.stdout
                while pending:
                    pickle.dump(pending[1], process.stdin)
                    process.stdin.flush()
                    if DONE not in process.stdout:  # A driver may print lines of its own.
                        break
                    self._compiled.put(pending)
                    pending = None
                    pending = self._to_compile.get(timeout=_IDLE)
            if pending:
                self._compiled.put(pending)


def _started() -> "subprocess.Popen[bytes]":
    """In the folder that holds this package, so that it imports the same one."""
    folder, pipe = Path(__file__).parents[2], subprocess.PIPE
    return subprocess.Popen(_COMMAND, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
