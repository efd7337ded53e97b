"""Headless Chromium, showing pages from one folder over loopback."""

import base64
import io
import json
import os
import queue
import signal
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent
FLAGS = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--no-first-run",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),  # It will not start as root otherwise.
]


@contextmanager
def served(folder):
    """Gives the folder's address, and a queue of whatever pages post to it."""
    posted = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            posted.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    (folder / "node_modules").symlink_to(HERE / "node_modules")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", posted
        finally:
            server.shutdown()


def command(folder, *arguments):
    return ["chromium", *FLAGS, f"--user-data-dir={folder / 'profile'}", *arguments]


def decoded(url):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB"), int)


def pictures_from(page, folder, *scripts):
    """Opens one of the pages in `folder` or else in this directory, and waits for what it posts."""
    for name in (page.partition("?")[0], "post.js", *scripts):
        if not (folder / name).exists():
            (folder / name).symlink_to(HERE / name)
    with served(folder) as (address, posted):
        chromium = subprocess.Popen(command(folder, f"{address}/{page}"), start_new_session=True)
        try:
            answer = posted.get(timeout=120)
        finally:
            os.killpg(chromium.pid, signal.SIGKILL)
            chromium.wait()
    assert "error" not in answer, answer
    return answer["pictures"]
