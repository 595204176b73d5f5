import ast
import re
import subprocess
import sys
import types
from collections.abc import Mapping

import pytest

import nbgames as nb
from nbgames._upward import above
from nbgames.simulation.league import League
from nbgames.simulation.played import PlayedGame
from nbgames.solvers.general.game_tree import GameTree
from tests.public_api import PROMISED, REFERENCE, ROOT, promises, reference

SHOWN = [nb.Simulation, nb.Exact, nb.Solution, nb.Chain, League, GameTree]
AGAIN = "If this is deliberate, run `python -m tests.public_api`."


def test_every_name_and_argument_that_was_released_is_still_there():
    kept = set(promises())
    kept |= {re.sub(r"=.*\)", ")", line) for line in kept}  # An argument may gain a default.
    assert set(PROMISED.read_text("utf-8").splitlines()) - kept == set()


def test_nothing_becomes_public_by_accident():
    assert set(promises()) - set(PROMISED.read_text("utf-8").splitlines()) == set(), AGAIN


@pytest.mark.parametrize(
    "make",
    [
        lambda: nb.simulate(nb.SnakesAndLadders(), 10, seed=1),
        lambda: nb.tournament(nb.TicTacToe(), ["random", "sensible"], games=4, seed=1),
        lambda: nb.exact(nb.SnakesAndLadders()),
        lambda: nb.exact(nb.TicTacToe()),
        lambda: nb.solve(nb.TicTacToe()),
        lambda: nb.Chain([[0.5, 0.5], [0, 1]]),
        nb.Ludo,
        nb.Die,
    ],
)
def test_the_promises_cover_every_attribute_of_a_live_object(make):
    thing = make()
    names = set(dir(thing)) - set(dir(Mapping))
    held = {f"{type(thing).__name__}.{name}" for name in names if not name.startswith("_")}
    assert held - set(promises()) == set()


def test_the_reference_is_current():
    assert REFERENCE.read_text("utf-8") == reference(), AGAIN


def test_no_subpackage_hides_a_public_name():
    assert not [name for name in nb.__all__ if isinstance(getattr(nb, name), types.ModuleType)]


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(AttributeError, match="Did you mean 'Ludo'"):
        _ = nb.ludo


def test_every_call_upwards_names_something_real_in_drawing():
    names = {cls._drawn_by for cls in SHOWN if hasattr(cls, "_drawn_by")}
    for path in set((ROOT / "nbgames").rglob("*.py")) - {ROOT / "nbgames" / "_upward.py"}:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "above":
                names.add(node.args[0].value)
    assert len(names) > 20
    assert [name for name in names if not name.startswith("drawing.")] == []
    assert all(callable(above(name)) for name in names)


@pytest.mark.parametrize("cls", [nb.Simulation, nb.Exact, nb.Solution, League, PlayedGame])
def test_the_reference_describes_every_attribute_of_a_result(cls):
    section = reference().partition(f"### {cls.__name__}\n")[2].partition("###")[0]
    assert "`: " in section and "\n- Also " not in section


def test_playing_loads_nothing_heavy():
    code = (
        "import sys, nbgames as nb; nb.play(nb.Ludo()).roll();"
        "print(*{'numba', 'scipy', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
