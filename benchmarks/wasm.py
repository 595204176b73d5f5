"""Pyodide against one native thread, as ratios in one run: `python -m benchmarks.wasm`.

Give "races", or the beginnings of lessons' file names, to measure only those. Pyodide runs under
Node. Times are the processor's, and leave out the pauses of animations. Each lesson has a new
process and no solved tables; the native side's compiled code is cached. Needs Linux and npm.
It ends with status 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from wasm import pyodide

CHECKOUT = Path(__file__).parents[1]
HOME = CHECKOUT / ".pyodide_cache"
STEPS = "benchmarks.wasm_steps"
LEAST_SPEED, MOST_TIMES, NO_WAIT = 0.5, 4, 2.0


def natively(*arguments):
    with tempfile.TemporaryDirectory() as empty:
        folders = {"NBGAMES_CACHE": empty, "NBGAMES_DATA": empty}
        return json.loads(
            subprocess.check_output(
                [sys.executable, "-m", STEPS, *arguments],
                cwd=CHECKOUT,
                env=os.environ | folders | {"NUMBA_CACHE_DIR": str(HOME / "compiled")},
                preexec_fn=lambda: os.sched_setaffinity(0, [max(os.sched_getaffinity(0))]),
            )
        )


def in_pyodide(*arguments):
    return json.loads(subprocess.check_output(pyodide.command(HOME, STEPS, *arguments)))


def report(met, words):
    print("ok  " if met else "MISS", words, flush=True)
    return met


def races():
    """The best of two turns each, so that a busy moment harms both alike."""
    turns = [(natively()["steps"], in_pyodide()["steps"]) for _ in range(2)]
    for name in turns[0][0]:
        here, there = (min(turn[side][name] for turn in turns) for side in (0, 1))
        rates = f"{1 / there:,.0f} games/s against {1 / here:,.0f}"
        words = f"{name}: {here / there:.2f} (at least {LEAST_SPEED}); {rates}"
        yield report(here / there >= LEAST_SPEED, words)


def lesson(name):
    """Reports every miss, the step that comes nearest to its limit, and the longest."""
    natively(name)  # This fills the cache of compiled code.
    here, measured = natively(name)["steps"], in_pyodide(name)
    there = measured["steps"]
    used = {step: there[step] / max(MOST_TIMES * here.get(step, 0), NO_WAIT) for step in there}
    print(f"{name}: {len(there)} steps, {measured['megabytes']:.0f} MB")
    for step in there:
        if used[step] > 1 or step in (max(used, key=used.get), max(there, key=there.get)):
            took = f"{there[step]:.2f} s against {here.get(step, 0):.2f}"
            yield report(used[step] <= 1, f"{step}: {took}, {used[step]:.0%} of its limit")


def main(wanted):
    pyodide.install(HOME, "anywidget", "cloudpickle")
    in_pyodide("00-welcome.ipynb")  # This compiles Python's bytecode, as a site does.
    met = list(races()) if not wanted or "races" in wanted else []
    for path in sorted(CHECKOUT.glob("notebooks/*.ipynb")):
        if path.name.startswith(tuple(wanted) or ""):
            met += lesson(path.name)
    return 0 if met and all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
