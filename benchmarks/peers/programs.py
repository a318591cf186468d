"""Running other programs: to their end, in the background, and as a browser that shows one page."""
import json
import os
import queue
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote

TIME_LIMIT = 600  # seconds, for one measurement

# The first four make WebGL run on the system's OpenGL driver, and not on Chromium's own software renderer.
CHROMIUM = ["chromium", "--use-gl=angle", "--use-angle=gl", "--ignore-gpu-blocklist", "--enable-gpu",
            "--disable-gpu-watchdog", "--no-first-run", "--disable-background-networking", "--disable-component-update",
            "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server", "--password-store=basic",
            "--window-size=320,200"]


class Failure(Exception):
    """Its text is for the user."""


def output_of(*command: str | Path, **environment: str) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=TIME_LIMIT,
                              env=os.environ | environment)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(error) from error
    if done.returncode:
        raise Failure(f"{Path(command[0]).name} ended with status {done.returncode}: {done.stderr.strip()[-400:]}")
    return done.stdout


@contextmanager
def in_background(*command: str, stdout: int = subprocess.DEVNULL) -> Iterator["subprocess.Popen[str]"]:
    """Afterwards, the program and all that it started are gone."""
    child = subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL, text=True, start_new_session=True)
    with child:
        try:
            yield child
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGTERM)


@contextmanager
def software_display() -> Iterator[None]:
    """Gives all programs an X server of their own, and llvmpipe although there may be a GPU."""
    with in_background("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", stdout=subprocess.PIPE) as server:
        number = server.stdout.readline().strip() if server.stdout else ""
        if not number:
            raise Failure("Xvfb did not start")
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ.update(DISPLAY=f":{number}", LIBGL_ALWAYS_SOFTWARE="1")
        yield


def answer_of_page(folder: Path, job: dict[str, Any]) -> Any:
    """Serves `folder` to this machine alone, opens its page.html with the job, and returns what that posts back."""
    answers: "queue.Queue[bytes]" = queue.Queue()

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments: Any) -> None:
            super().__init__(*arguments, directory=str(folder))

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(204)
            self.end_headers()
            answers.put(body)

        def log_message(self, format: str, *arguments: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, \
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/page.html#{quote(json.dumps(job))}"
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # Chromium's sandbox refuses to run as root
        try:
            with in_background(*CHROMIUM, *as_root, f"--user-data-dir={profile}", f"--app={url}") as browser:
                for _ in range(TIME_LIMIT):
                    with suppress(queue.Empty):
                        return json.loads(answers.get(timeout=1))
                    if browser.poll() is not None:
                        raise Failure(f"Chromium ended with status {browser.returncode}")
        finally:
            server.shutdown()
    raise Failure(f"it took more than {TIME_LIMIT} seconds")
