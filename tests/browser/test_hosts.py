"""A game and an experiment in each place where a class may be. Nothing may come from a network."""

import os
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_MS, ROOT, free_port, running, serve
from tests.browser.tables import moves, play_out, status
from tests.course.refresh import KERNEL

pytestmark = pytest.mark.slow

GAME = "nb.play(nb.SnakesAndLadders(squares=12, jumps={3: 9, 10: 2}), seed=1, speed='fast')"
EXPERIMENT = "nb.Experiment(nb.Die(6), seed=1)"
MARIMO = f"""
import marimo
app = marimo.App()

@app.cell
def _():
    import nbgames as nb
    {GAME}
    return (nb,)

@app.cell
def _(nb):
    {EXPERIMENT}
"""


def write_notebook(path):
    cells = map(nbformat.v4.new_code_cell, ["import nbgames as nb", GAME, EXPERIMENT])
    notebook = nbformat.v4.new_notebook(cells=list(cells), metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, path)


def is_notebooks_own(error):
    """Notebook 7 trips over its own settings as it starts."""
    return "reading 'schema'" in error.message and "/static/notebook/" in error.stack


@contextmanager
def visit(browser, url):
    """A page on a filtered network. An uncaught error in it fails the test."""
    with browser.new_context(viewport={"width": 1366, "height": 3000}) as context:
        context.route(
            lambda address: address.startswith("http") and "//127.0.0.1:" not in address,
            lambda route: route.abort(),
        )
        page, errors = context.new_page(), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        yield page
        assert [error.stack for error in errors if not is_notebooks_own(error)] == []


def run_all(page):
    page.wait_for_function(
        """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status
          === "idle" """
    )
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    # Run All ends on the last cell, and cells far from the screen are not drawn.
    page.evaluate("async () => { await jupyterapp.shell.currentWidget.content.scrollToItem(0) }")


def play_and_experiment(page, choose=None):
    table = page.locator(".nbgames.nbg-table").first
    if choose:
        table.get_by_role("button", name=choose).first.click()
        moves(table).first.wait_for()
    assert play_out(table) > 0
    expect(status(table)).to_contain_text("win")
    experiment = page.locator(".nbgames.nbg-experiment").first
    experiment.get_by_role("button", name="Run 1,000 rolls").click()
    expect(status(experiment)).to_contain_text("1,000")


@contextmanager
def command(folder, *words):
    """Run a module as a server, with a home of its own, and give its address."""
    port = free_port()
    env = os.environ | {
        "HOME": str(folder),
        "XDG_DATA_HOME": str(folder / "user-data"),
        "PYTHONPATH": str(ROOT),
        "MARIMO_SKIP_UPDATE_CHECK": "1",
    }
    with running([sys.executable, "-m", *words, f"--port={port}"], port, folder, env):
        yield f"http://127.0.0.1:{port}"


def test_the_command_opens_the_welcome_notebook_in_jupyterlab(browser, tmp_path):
    options = ["--no-browser", "--expose-app-in-browser", "--IdentityProvider.token=secret"]
    with (
        command(tmp_path, "nbgames", "--ip=127.0.0.1", *options) as url,
        visit(browser, f"{url}/?token=secret") as page,
    ):
        expect(page.get_by_role("heading", name="Welcome to nbgames")).to_be_visible(
            timeout=PATIENCE_MS
        )
        run_all(page)
        play_and_experiment(page, choose="Tic-tac-toe")
    assert (tmp_path / "nbgames-lessons" / "01-waiting-for-a-six.ipynb").exists()


def test_notebook_7(browser):
    with serve("notebook") as server:
        write_notebook(server.folder / "try.ipynb")
        with visit(browser, f"{server.url}/notebooks/try.ipynb?token={server.token}") as page:
            run_all(page)
            play_and_experiment(page)


def test_the_projector_page_in_voila_shows_no_code(browser, tmp_path):
    with (
        command(tmp_path, "nbgames", "projector", "--no-browser", "--ip=127.0.0.1") as url,
        visit(browser, url) as page,
    ):
        play_and_experiment(page, choose="Tic-tac-toe")
        assert "nb.play" not in page.locator("body").inner_text()


def test_marimo(browser, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO)
    with (
        command(tmp_path, "marimo", "run", "app.py", "--headless", "--host=127.0.0.1") as url,
        visit(browser, url) as page,
    ):
        play_and_experiment(page)


def test_nbconvert_gives_the_pictures(browser, tmp_path):
    write_notebook(tmp_path / "try.ipynb")
    words = ["--to=html", "--execute", "--ExecutePreprocessor.store_widget_state=False"]
    subprocess.run([sys.executable, "-m", "nbconvert", *words, tmp_path / "try.ipynb"], check=True)
    with visit(browser, (tmp_path / "try.html").as_uri()) as page:
        pictures = page.locator(".jp-OutputArea-output :is(img, svg)")
        expect(pictures).to_have_count(2)
        assert all(picture.bounding_box()["height"] > 100 for picture in pictures.all())
