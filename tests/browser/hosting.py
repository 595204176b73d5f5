"""A built site on a plain static server, and a Chromium that can reach nothing else."""

import gzip
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_MS, QUIET

#: A name for this machine that is not a secure context, like a teacher's laptop seen by a class.
LAPTOP = "class.test"
SEALED = f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


class Host(ThreadingHTTPServer):
    """Python's own static server. `sent` has the path, status and size of each answer."""

    def __init__(self, folder, *, zips=False):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.sent, self.zips, self.zipped, self.refused = [], zips, {}, None

    def url(self, path="", *, secure=True):
        return f"http://{'127.0.0.1' if secure else LAPTOP}:{self.server_port}/{path}"

    def downloads(self):
        return {path: size for path, status, size in self.sent if status == 200}

    def handle_error(self, *_):
        """A browser may hang up at any time."""


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        if self.server.refused is not None and self.server.refused in self.path:
            return None  # It hangs up, as a dead network would.
        path = Path(self.translate_path(self.path))
        is_text = path.suffix in (".js", ".mjs", ".css", ".html", ".svg", ".json", ".wasm")
        if not (self.server.zips and is_text and path.is_file()):
            return super().send_head()
        zipped = self.server.zipped.get(path) or gzip.compress(path.read_bytes(), 6)
        self.server.zipped[path] = zipped
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(zipped)))
        self.end_headers()
        return BytesIO(zipped)

    def send_response(self, code, message=None):
        self.server.sent.append(entry := [urlsplit(self.path).path, int(code), 0])
        self._entry = entry
        super().send_response(code, message)

    def send_header(self, keyword, value):
        if keyword == "Content-Length":
            self._entry[2] = int(value)
        super().send_header(keyword, value)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, **options):
    with Host(folder, **options) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


class Pupil:
    """A browser's profile, on disk as a real one is. `faults` has errors and outside requests."""

    def __init__(self, browser_type, profile, **options):
        names = ("chromium", "chromium-browser", "google-chrome")
        self.context = browser_type.launch_persistent_context(
            profile,
            executable_path=next(filter(None, map(shutil.which, names)), None),
            args=[*QUIET, SEALED, "--no-proxy-server"],
            **{"viewport": {"width": 1366, "height": 650}} | options,
        )
        self.context.set_default_timeout(PATIENCE_MS)
        #: `waits` has each time that Python had to wait for a pack, and why.
        self.faults, self.waits = [], []
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.context.on("console", self._hear)
        self.context.on("request", self._check)

    def open(self, url, *, ready=True):
        page = self.context.new_page()
        page.goto(url)
        if ready:
            wait_until_ready(page)
        return page

    def _hear(self, message):
        if message.text.startswith("Python needs the pack"):
            self.waits.append(message.text)
        if message.type == "error":
            self.faults.append(f"{message.text} {message.location.get('url', '')}")

    def _check(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data") and address.hostname not in ("127.0.0.1", LAPTOP):
            self.faults.append(f"An outside request: {request.url}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()


def wait_until_ready(page):
    """Until Python has run every cell that is due."""
    root = page.locator("html[data-python=ready], html[data-python=off]")
    expect(root).to_be_attached(timeout=2 * PATIENCE_MS)
    assert root.get_attribute("data-python") == "ready", page.locator("#trouble").inner_text()
