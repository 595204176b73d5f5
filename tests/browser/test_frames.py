"""A stand-in for Colab and VS Code: a real kernel, and outputs in a frame of their own.

As in Colab, a widget shows only if its output names the custom widget manager. As in VS Code, the
frame may not print or fill the screen. `.ci/installs` runs this again with Colab's ipywidgets 7.7.
"""

import html
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from jupyter_client.manager import start_new_kernel
from playwright.sync_api import expect

from tests.browser.lab import ROOT
from tests.browser.tables import button, play_out, status
from tests.browser.test_hosts import GAME
from tests.course.refresh import WIDGET_VIEW

COLAB = """
import sys, types
output = sys.modules["google.colab.output"] = types.SimpleNamespace()
output._widgets = types.SimpleNamespace(_installed_url=None)
output.enable_custom_widget_manager = lambda: setattr(output._widgets, "_installed_url", "manager")
import nbgames as nb
"""
SANDBOX = "allow-scripts allow-same-origin allow-forms allow-downloads"


class Kernel:
    """It works on a thread of its own, since Playwright has this one's event loop."""

    def __init__(self, **options):
        self._thread = ThreadPoolExecutor(1)
        self._manager, self.client = self._do(lambda: start_new_kernel(**options))

    def _do(self, task):
        return self._thread.submit(task).result()

    def close(self):
        self._do(self.client.stop_channels)
        self._do(lambda: self._manager.shutdown_kernel(now=True))
        self._thread.shutdown()

    def run(self, code):
        return self._do(lambda: self._answers(self.client.execute(code)))

    def send(self, comm_id, content):
        data = {"method": "custom", "content": content}
        message = self.client.session.msg("comm_msg", {"comm_id": comm_id, "data": data})
        self._do(lambda: self.client.shell_channel.send(message))
        return self._do(lambda: self._answers(message["header"]["msg_id"]))

    def _answers(self, request):
        heard = []
        while True:
            message = self.client.get_iopub_msg(timeout=90)
            kind, content = message["msg_type"], message["content"]
            is_ours = message["parent_header"].get("msg_id") == request
            assert kind != "error", content
            if kind in ("comm_open", "comm_msg"):
                heard.append(content)
            elif kind in ("execute_result", "display_data"):
                assert content["metadata"][WIDGET_VIEW]["colab"]["custom_widget_manager"]
                assert {"image/svg+xml", "text/html"} & set(content["data"])
                heard.append({"show": content["data"][WIDGET_VIEW]["model_id"]})
            elif is_ours and content.get("execution_state") == "idle":
                return heard


@pytest.fixture
def kernel(tmp_path):
    path = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", str(ROOT))])
    env = os.environ | {"PYTHONPATH": path, "NBGAMES_DATA": str(tmp_path)}
    with closing(Kernel(env=env, cwd=str(tmp_path))) as started:
        yield started


@pytest.mark.slow
def test_a_game_and_an_experiment_in_an_output_frame(browser, kernel):
    inside = html.escape(Path(__file__).with_name("frame.html").read_text())
    size = {"width": 1366, "height": 768}
    with browser.new_page(viewport=size, screen=size) as page:
        page.expose_function("toKernel", kernel.send)
        page.route(
            "http://127.0.0.1/", lambda route: route.fulfill(body="<p>", content_type="text/html")
        )
        page.goto("http://127.0.0.1/")
        page.set_content(
            f'<iframe sandbox="{SANDBOX}" allow="fullscreen \'none\'" srcdoc="{inside}"'
            ' style="width:1200px;height:20px;border:0"></iframe>'
        )
        frame = page.frames[1]
        frame.wait_for_function("'hear' in window")
        frame.evaluate("(messages) => hear(messages)", kernel.run(COLAB + GAME))
        table = frame.locator(".nbg-table")
        board = table.locator(".nbg-frame").bounding_box()
        assert board["width"] > 400 and board["height"] < 768
        assert play_out(table) > 0
        expect(status(table)).to_contain_text("win")

        frame.evaluate("(messages) => hear(messages)", kernel.run("nb.Experiment(nb.Die(6))"))
        experiment = frame.locator(".nbg-experiment")
        button(experiment, "Real results").click()
        with page.expect_download() as download:
            button(experiment, "Print tally sheets").click()
        assert "Tally" in download.value.path().read_text("utf-8")
        expect(experiment.get_by_role("alert")).to_contain_text("cannot print")
        button(experiment, "Full screen").click()
        expect(experiment).to_have_attribute("data-full", "place")
