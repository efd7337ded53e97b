"""What a bug report needs: the versions in use, and a log of failures that nobody foresaw."""

import contextlib
import faulthandler
import platform
import re
import time
import traceback
from importlib import metadata
from pathlib import Path
from typing import TextIO

from fogviewer.files import USER

_LARGEST_LOG = 1_000_000  # bytes, after which it starts again


def log_path() -> Path:
    return USER.user_log_path / "fogviewer.log"


def versions(driver: str) -> str:
    """It names no folder and no user, so that it can be posted as it is."""
    libraries = []
    for name in dict.fromkeys(re.split(r"[^\w-]", line)[0] for line in _requirements()):
        with contextlib.suppress(metadata.PackageNotFoundError):
            libraries.append(f"{name} {metadata.version(name)}")
    return (
        f"fogviewer {metadata.version('fogviewer')}\n"
        f"System: {platform.platform()}\n"
        f"Python: {platform.python_version()}\n"
        f"OpenGL: {driver}\n"
        f"Libraries: {', '.join(libraries)}"
    )


def _requirements() -> list[str]:
    return [line for line in metadata.requires("fogviewer") or () if "extra" not in line or "film" in line]


def record(error: BaseException, driver: str = "not known") -> str:
    """Logs a failure, and says in a sentence or two what it was and where the log is."""
    details = "\n".join(["", time.ctime(), versions(driver), "".join(traceback.format_exception(error))])
    summary = traceback.format_exception_only(error)[0].strip().partition("\n")[0][:200]
    try:
        with _opened_log() as log:
            log.write(details)
    except OSError:
        traceback.print_exception(error)
        return f"{summary}\nThe log at {log_path()} could not be written, so the details went to the terminal."
    return f"{summary}\nThe details are in {log_path()}"


def log_crashes() -> None:
    """A crash inside a driver raises nothing, but still leaves its place in the log."""
    with contextlib.suppress(OSError):
        faulthandler.enable(_opened_log())


def _opened_log() -> TextIO:
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > _LARGEST_LOG:
        path.replace(path.with_suffix(".old.log"))
    return path.open("a", encoding="utf-8", errors="backslashreplace")
