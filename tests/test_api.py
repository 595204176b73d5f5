import ast
import subprocess
import sys
import types
from collections.abc import Mapping

import pytest

import nbgames as nb
from nbgames._upward import above
from tests.public_api import PROMISED, REFERENCE, ROOT, promises, reference

AGAIN = "If this is deliberate, run `python -m tests.public_api`."


def test_every_name_and_argument_that_was_released_is_still_there():
    assert set(PROMISED.read_text("utf-8").splitlines()) - set(promises()) == set()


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


def test_every_call_upwards_names_something_real():
    names = {
        node.args[0].value
        for path in (ROOT / "nbgames").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "above"
    }
    assert len(names) > 10
    assert all(above(name) is not None for name in names)


def test_playing_loads_nothing_heavy():
    code = (
        "import sys, nbgames as nb; nb.play(nb.Ludo()).roll();"
        "print(*{'numba', 'scipy', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
