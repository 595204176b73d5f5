"""Takes the README's screenshots in a real JupyterLab: `python -m docs.screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nbgames.cli.lessons import shipped
from nbgames.site.build import build
from tests.browser.hosting import hosted
from tests.browser.lab import Lab, chromium, serve

FOLDER = Path(__file__).parent / "images"
LUDO = """
game = nb.Ludo(players=4)
state = game.position([[0, 9, 24, 53], [0, 0, 14, 30], [5, 5, 20, 57], [0, 3, 25, 42]])
table = nb.play(state, ["Ada", "Bo", "sensible", "sensible"], seed=1, odds=True)
table.roll(3)
table
"""
SHOTS = {
    "ludo": ("light", LUDO),
    "games": ("light", "nb.play()"),
    "experiment": ("dark", "nb.Experiment(nb.Die(6) + nb.Die(6), seed=1).run(1000).reveal()"),
}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with serve() as server, chromium() as browser, Lab(server, browser) as lab:
        for name, (theme, code) in SHOTS.items():
            widget = lab.run(code)
            lab.theme(theme)
            revision = None
            while revision != (revision := widget.get_attribute("data-revision")):
                lab.page.wait_for_timeout(3000)  # Until the odds have stopped sharpening.
            path = FOLDER / f"{name}.png"
            widget.screenshot(path=path)

            print(path)


def front_page() -> None:
    with TemporaryDirectory() as folder, hosted(folder) as host, chromium() as browser:
        build(Path(folder), shipped())
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        page.goto(host.url(), wait_until="networkidle")
        page.screenshot(path=FOLDER / "site.png")


if __name__ == "__main__":
    main()
    front_page()
