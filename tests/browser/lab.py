"""A real JupyterLab in a real browser, for tests, screenshots and benchmarks.

with serve() as server, chromium() as browser, Lab(server, browser) as lab:
    lab.run("nb.play(nb.Ludo())").screenshot(path="ludo.png")
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
AXE = files("axe_playwright_python") / "axe.min.js"
PATIENCE_MS = 90_000
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=30_000)


@dataclass
class Server:
    url: str
    token: str
    folder: Path

    @property
    def data(self):
        """Where its kernels keep a user's data: their `NBGAMES_DATA`."""
        return self.folder.parent / "user-data"

    def call(self, method, path):
        request = urllib.request.Request(
            f"{self.url}/api/{path}",
            method=method,
            headers={"Authorization": f"token {self.token}"},
        )
        with urllib.request.urlopen(request, timeout=60) as response:
            return json.loads(response.read() or "null")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, port, folder, env=None):
    """Run a server of ours until the block ends."""
    log = Path(folder) / f"server-{port}.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


@contextmanager
def serve(app="jupyterlab"):
    """A Jupyter server with settings and a folder of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home, port, token = Path(temporary), free_port(), secrets.token_hex(8)
        (home / "work").mkdir()
        for name, values in SETTINGS.items():
            path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        env = os.environ | {
            "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_PATH": str(ROOT / "nbgames" / "cli" / "jupyter"),  # This copy's extension.
            "PYTHONPATH": str(ROOT),
            "NBGAMES_DATA": str(home / "user-data"),
            "XDG_DATA_HOME": str(home / "user-data"),
        }
        command = [
            *(sys.executable, "-m", app, "--no-browser", "--allow-root", "--ip=127.0.0.1"),
            *(f"--port={port}", f"--IdentityProvider.token={token}", "--expose-app-in-browser"),
            f"--ServerApp.root_dir={home / 'work'}",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with running(command, port, home, env):
            yield Server(f"http://127.0.0.1:{port}", token, home / "work")


@contextmanager
def chromium():
    """The machine's Chromium, or else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def throttled(page, rate):
    """Make a page's processor this many times slower, until the block ends."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    try:
        yield
    finally:
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        session.detach()


class Lab:
    """One JupyterLab page. Each `run` replaces the cells of its notebook and keeps the kernel."""

    def __init__(self, server, browser, width=1366, height=900, notebook=None, **context):
        self.server = server
        self.context = browser.new_context(viewport={"width": width, "height": height}, **context)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._hear)
        self.name = f"test-{secrets.token_hex(4)}"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = notebook or nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        nbformat.write(notebook, server.folder / f"{self.name}.ipynb")
        self.page.goto(
            f"{server.url}/lab/workspaces/{self.name}/tree/{self.name}.ipynb?token={server.token}"
        )
        self.wait_for_kernel()
        if self.page.evaluate("!jupyterapp.shell.leftCollapsed"):
            self.command("application:toggle-left-area")
        self.python("import nbgames as nb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        for session in self.server.call("GET", "sessions"):
            if session["path"] == f"{self.name}.ipynb":
                self.server.call("DELETE", f"sessions/{session['id']}")

    def _hear(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
              const notebook = window.jupyterapp?.shell.currentWidget;
              const kernel = notebook?.sessionContext?.session?.kernel;
              return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def load(self, cells):
        """Replace the notebook's cells: each is code, or a cell of a notebook file."""
        cells = [{"cell_type": "code", "source": c} if isinstance(c, str) else c for c in cells]
        self.page.evaluate(
            """(cells) => {
              const notebook = jupyterapp.shell.currentWidget.content.model.sharedModel;
              const before = notebook.cells.length;
              notebook.insertCells(before, cells);
              notebook.deleteCellRange(0, before);
            }""",
            [{"cell_type": cell["cell_type"], "source": cell["source"]} for cell in cells],
        )

    def run(self, *cells):
        """Run these cells, with `nb` imported, and return the first widget that they show."""
        self.load(cells)
        self.command("notebook:run-all-cells")
        failure = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        self.widgets.or_(failure).first.wait_for()
        assert not failure.count(), failure.first.inner_text()
        self.widgets.first.scroll_into_view_if_needed()
        return self.widgets.first

    def rerun(self, index=0):
        """Run one cell again, as Ctrl+Enter does, and return the widget that it shows."""
        self.page.evaluate(
            """async (index) => {
              const { content } = jupyterapp.shell.currentWidget;
              content.deselectAll();
              content.activeCellIndex = index;
              await jupyterapp.commands.execute("notebook:run-cell");
            }""",
            index,
        )
        widget = self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".nbgames").first
        widget.scroll_into_view_if_needed()
        return widget

    def restart_kernel(self):
        """Restart as the menu does. The cells are not run, but `nb` is imported."""
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait_for_kernel()
        self.python("import nbgames as nb")

    def kill_kernel(self):
        """The kernel dies with no chance to tidy up, and Jupyter starts another."""
        self.page.evaluate(
            """() => void jupyterapp.shell.currentWidget.sessionContext.session.kernel
              .requestExecute({ code: "import os; os._exit(1)" }).done.catch(() => {})"""
        )
        self.page.locator(".jp-Dialog .jp-mod-accept").click()
        self.wait_for_kernel()
        self.python("import nbgames as nb")

    def reload(self, save=True):
        """Reload the page, keeping the kernel."""
        if save:
            self.command("docmanager:save")
        self.page.once("dialog", lambda dialog: dialog.accept())
        self.page.reload()
        self.wait_for_kernel()

    def throttled(self, rate):
        """`with lab.throttled(4):` makes the browser four times slower."""
        return throttled(self.page, rate)

    @property
    def widgets(self):
        return self.page.locator(".nbgames")

    def python(self, code):
        """Run code in the kernel, outside any cell, and return what it prints."""
        printed, failure = self.page.evaluate(
            """async (code) => {
              const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
              const future = kernel.requestExecute({ code, store_history: false });
              let printed = "";
              future.onIOPub = ({ content }) => { printed += content.text ?? ""; };
              const { content } = await future.done;
              return [printed, content.traceback?.join("\\n")];
            }""",
            code,
        )
        assert not failure, failure
        return printed.strip()

    def value(self, expression):
        """The value of an expression in the kernel, by way of JSON."""
        return json.loads(self.python(f"import json; print(json.dumps({expression}))"))

    def theme(self, name):
        """Switch to the "light" or the "dark" theme."""
        wanted = f"JupyterLab {name.title()}"
        if self.page.evaluate("document.body.dataset.jpThemeName") != wanted:
            self.command("apputils:change-theme", theme=wanted)
            self.page.wait_for_function(
                "(t) => document.body.dataset.jpThemeName === t", arg=wanted
            )
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        for widget in self.widgets.all():
            expect(widget).to_have_attribute("data-theme", name)

    def resize(self, width, height=900):
        self.page.set_viewport_size({"width": width, "height": height})

    def violations(self):
        """What axe-core finds wrong inside our widgets, in the present theme."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        found = self.page.evaluate("async () => (await axe.run('.nbgames')).violations")
        return [(v["id"], n["html"][:160], n["failureSummary"]) for v in found for n in v["nodes"]]

    def assert_accessible(self):
        for name in ("dark", "light"):
            self.theme(name)
            assert self.violations() == []
