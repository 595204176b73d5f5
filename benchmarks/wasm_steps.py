"""What `benchmarks/wasm.py` runs on each side. It prints each step's processor seconds, as JSON."""

import ast
import json
import re
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path

#: The races, by name, and the games in one timing.
RACES = {"Ludo": 20_000, "Shrek": 20_000, "SpiderAndFly": 100_000, "SnakesAndLadders": 600_000}
#: The acts that set a widget to work. Of several buttons for one act, the last is the heaviest.
HEAVY = ("reveal", "run", "take", "train", "survey", "odds", "ask", "design_add")
#: What is typed into a form.
TYPED = {"design_add": {"from": "79", "to": "81"}}


def clock():
    """Every thread of the process counts, as does Node's own compiling."""
    if sys.platform != "emscripten":
        return time.process_time()
    from js import process

    used = process.cpuUsage()
    return (used.user + used.system) / 1e6


def seconds(work):
    began = clock()
    work()
    return clock() - began


def races():
    import nbgames as nb

    for name, games in RACES.items():
        game = getattr(nb, name)(4)
        for bots in ("random", "sensible"):
            work = partial(nb.simulate, game, games, bots=bots, seed=1, workers=1, progress=False)
            yield f"{game.title}, {bots}", min(seconds(work) for _ in range(4)) / games


def lesson(name):
    """Each cell, with the drawing of its result, and then that widget's heavy buttons."""
    import anywidget
    from IPython.core.formatters import DisplayFormatter

    notebook = json.loads((Path(__file__).parents[1] / "notebooks" / name).read_text("utf-8"))
    sources = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    names, formatter, shown = {"__name__": "__main__"}, DisplayFormatter(), []

    def run(source):
        tree = ast.parse(source)
        last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
        exec(compile(tree, "cell", "exec"), names)
        shown[:] = [eval(ast.unparse(last), names)]
        formatter.format(shown[0])
        if isinstance(shown[0], anywidget.AnyWidget):
            press(shown[0], "hello", None)

    for number, source in enumerate(sources, 1):
        step = f"{number}. {source.splitlines()[-1].strip()[:50]}"
        yield step, seconds(partial(run, source))
        if isinstance(widget := shown[0], anywidget.AnyWidget):
            for act in HEAVY:
                for value in values_of(widget, act)[-1:]:
                    yield f"{step} [{act}]", seconds(partial(press, widget, act, value))


def values_of(widget, act):
    """What each enabled control for this act would send."""
    markup = "".join(str(getattr(widget, part)) for part in widget._shell["parts"])
    if act in TYPED:
        return [TYPED[act]] * hasattr(widget, f"_on_{act}")
    tags = re.findall(rf'<(?:button|input)[^>]* data-act="{act}"[^>]*>', markup)
    return [
        "checkbox" in tag or next(iter(re.findall(r'data-value="(.*?)"', tag)), None)
        for tag in tags
        if "aria-disabled" not in tag
    ]


def press(widget, name, value):
    from tests.panels import act, alert, settle

    act(widget, name, value)
    settle(widget)
    assert not alert(widget), f"A refusal is no measure of {name}: {alert(widget)}"


def megabytes():
    """Pyodide's memory, which never shrinks."""
    if sys.platform != "emscripten":
        return 0
    from pyodide_js import _module

    return _module.HEAP8.length / 2**20


if __name__ == "__main__":
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        steps = dict(lesson(sys.argv[1]) if sys.argv[1:] else races())
    print(json.dumps({"steps": steps, "megabytes": megabytes()}))
