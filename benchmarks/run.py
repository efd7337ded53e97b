"""Prints the figures of docs/performance.md, and nothing else."""

import argparse
import importlib
import os
import platform
import sys
import tempfile
import traceback
from pathlib import Path

from fogviewer.render.gpu import Gpu

_PARTS = ("window", "lamps", "first_use", "noop", "popping", "flicker", "jobs", "frames")

if __name__ == "__main__":
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(_PARTS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="only the main figures")
    options = parser.parse_args()
    # Libraries and drivers chatter, also from other processes. It is shown only if something fails.
    with (
        tempfile.TemporaryFile() as chatter,
        os.fdopen(os.dup(1), "w") as results,
        os.fdopen(os.dup(2), "wb") as errors,
    ):
        for stream in (1, 2):
            os.dup2(chatter.fileno(), stream)
        try:
            print(f"{platform.machine()}, {len(os.sched_getaffinity(0))} cores, {Gpu.headless().driver}", file=results)
            for part in options.parts or [part for part in _PARTS if not (options.quick and part == "jobs")]:
                with tempfile.TemporaryDirectory() as folder:
                    for name, figure in importlib.import_module(part).measure(Path(folder), options.quick):
                        print(f"| {name} | {figure} |", file=results, flush=True)
        except Exception:
            chatter.seek(0)
            errors.write(chatter.read() + traceback.format_exc().encode())
            sys.exit(1)
