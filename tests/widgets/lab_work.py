"""For each lab widget: how it is made, what a person does in it, and how they go on."""

import nbgames as nb
from tests.panels import settle

STROKE = [("draw", {"phase": p, "x": 200, "y": 100, "value": "320x320"}) for p in ("start", "end")]
TAPS = [("view", "real"), ("single", "5"), ("single", "2"), ("single", "2"), ("undo", None)]
GRID = [("cell_0_0", "Ada"), ("cell_0_1", "7"), ("cell_1_2", "3"), ("cell_0_2", "lots")]
COUNTS = [("style", "counts"), ("out_of", "720")]
RUNS = [("run", "100"), ("reset", None), ("run", "1000")]

#: name: (make, the work, how it goes on). `make` takes a seed.
WORK = {
    "die": (
        lambda seed: nb.Experiment(nb.Die(6), seed=seed),
        [("view", "predict"), *STROKE, ("guess_5", "30"), *TAPS, *GRID, *RUNS, ("watch", "1")],
        [("run", "100"), ("swap", None), ("undo", None), ("reguess", None), ("view", "real")],
    ),
    "race": (
        lambda seed: nb.Experiment(seed=seed),
        [("run", "100"), ("choose", "horse race"), ("run", "100"), *[("roll", None)] * 5],
        [("roll", None), ("run", "100"), ("choose", "die"), ("run", "100")],
    ),
    "wait": (
        lambda seed: nb.Experiment(nb.Die(6).until(6), seed=seed),
        [("cell_0_1", "3 400 2"), ("typed", {"results": "4 9"}), *RUNS],
        [("run", "100"), ("view", "real"), ("undo", None)],
    ),
    "game": (
        lambda seed: nb.Experiment(nb.TicTacToe(), bots=lambda s: s.moves[-1], seed=seed),
        [("run", "1"), ("run", "10")],
        [("run", "10")],
    ),
    "samples": (
        lambda seed: nb.ManySamples(seed=seed),
        [("take", "1"), ("size", "30"), ("level", "80")],
        [("zoom", None), ("take", "100"), ("size", "100")],
    ),
    "mystery": (
        lambda seed: nb.MysteryDie(seed=seed),
        [("roll", "100"), ("say", "fair"), ("next", None), ("roll", "10"), ("loading", "heavy")],
        [("undo", None), ("roll", "100"), ("say", "loaded"), ("next", None), ("roll", "10")],
    ),
    "matchboxes": (
        lambda seed: nb.Matchboxes(seat=1, seed=seed),
        [("train", "10"), ("reset", None), ("train", "100"), ("play", None), ("move", "4")],
        [("train", "10"), ("swap", None), ("train", "10")],
    ),
}

#: The same, for the widgets that have no luck.
EVENTS = {
    "space": (
        lambda _: nb.SampleSpace(a=lambda first, second: first > second),
        [("edit", "B"), ("toggle", "r0"), ("clear", None), ("choose", "A:total is 7"), *COUNTS],
        [("ask", "A | B"), ("undo", None), ("undo", None), ("toggle", "r1")],
    ),
    "tree": (
        lambda _: nb.Tree(nb.Bag({"red": 3, "blue": 2}), 2, event=lambda path: "blue" in path),
        [("steps", "+"), ("replace", True), ("choose", "given:no red"), ("backwards", True)],
        [("steps", "+"), ("undo", None), ("undo", None), ("undo", None), *COUNTS],
    ),
}


def do(kernel, widget, acts):
    for name, value in acts:
        kernel.send(widget, name, value)
        settle(widget)
    return widget
