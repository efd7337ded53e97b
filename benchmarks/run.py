"""Prints the figures of docs/performance.md. Name any of frames, window and jobs to run only those."""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

from fogviewer.render.gpu import Gpu

if __name__ == "__main__":
    info = Gpu.headless().context.info
    print(f"{platform.machine()}, {len(os.sched_getaffinity(0))} cores, {info['GL_RENDERER']}, {info['GL_VERSION']}")
    for part in sys.argv[1:] or ("window", "jobs", "frames"):
        with tempfile.TemporaryDirectory() as folder:
            for name, figure in importlib.import_module(part).measure(Path(folder)):
                print(f"| {name} | {figure} |", flush=True)
