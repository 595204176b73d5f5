import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import nbgames as nb
from nbgames.bots.rollouts import Rollouts
from nbgames.engine import seals
from nbgames.engine.compiler import SWITCH, can_compile, compiled, numbers
from nbgames.engine.primitives import open_stream, pick_below, signed
from nbgames.engine.streams import Stream
from nbgames.rules.kernel import count_bits, lowest_bit

needs_numba = pytest.mark.skipif(not can_compile(), reason="Numba is not installed")


@compiled
def draw(seed, game, count, drawn):
    stream = open_stream(seed, game, 1)
    for n in range(0, len(drawn), 2):
        drawn[n] = stream.below(count)
        drawn[n + 1] = pick_below(stream, 1 + n % 3)


@compiled
def bits(word):
    return lowest_bit(word), count_bits(word)


@needs_numba
@pytest.mark.parametrize("count", [1, 6, 18, 3 * 2**29, 2**31 - 1])
@pytest.mark.parametrize("seed", [0, 1, 2**63, 2**64 - 1])
def test_compiled_dice_are_the_streams_own(seed, count):
    drawn = numbers([0] * 400)
    draw(signed(seed), 10**9, count, drawn)
    stream, expected = Stream.of(seed, 10**9, 1), []
    for n in range(0, 400, 2):
        expected += [stream.below(count), stream.below(1 + n % 3) if n % 3 else 0]
    assert list(drawn) == expected


@needs_numba
def test_compiled_dice_have_no_modulo_bias():
    # With this many tickets, a draw that never rejected would give the remainders 3 : 3 : 2.
    drawn = numbers([0] * 60_000)
    draw(1, 0, 3 * 2**29, drawn)
    for count in np.bincount(drawn[::2] % 3):
        assert abs(count - 10_000) < 350


@needs_numba
def test_bits():
    for word in (1, 12, 2**62 + 2**40, 2**63 - 1):
        assert bits(word) == bits.plain(word)
    assert bits(40) == (3, 2)


@needs_numba
def test_a_line_that_cannot_be_compiled_is_named_and_harms_nothing_else():
    def squares(count):
        return sum([n * n for n in range(count)])

    line = squares.__code__.co_firstlineno + 1
    with pytest.warns(UserWarning, match=f"line {line} of .*test_compiler.py"):
        assert compiled(squares)(4) == 14
    assert bits.wait_until_ready(1)


def test_the_switch_runs_the_plain_function(monkeypatch):
    monkeypatch.setenv(SWITCH, "1")
    drawn = numbers([0] * 4)
    draw(1, 0, 6, drawn)
    assert type(drawn) is list
    assert drawn[0] == Stream.of(1, 0, 1).below(6)
    assert not draw.wait_until_ready(1, 0, 6, drawn)


def python(code, cwd=None, **environment):
    usual = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    ran = subprocess.run(
        [sys.executable, "-c", code],
        cwd=cwd,
        env=usual | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.strip()


def test_a_small_simulation_and_its_picture_load_nothing_heavy():
    code = """
import sys, nbgames as nb
nb.simulate(nb.TicTacToe(), games=3, bots="sensible")._repr_html_()
print([name for name in ("numba", "scipy", "pandas", "matplotlib") if name in sys.modules])
"""
    assert python(code) == "[]"


def test_without_numba_or_threads_the_results_are_the_same():
    code = """
import sys, threading
def refuse(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
sys.modules["numba"] = None
import nbgames as nb
from nbgames.simulation.schedule import Run
Run._uncompiled_seconds = 100
print(nb.simulate(nb.SpiderAndFly(), games=200, seed=5, bots=["sensible", "random"], workers=4))
"""
    here = nb.simulate(nb.SpiderAndFly(), games=200, seed=5, bots=["sensible", "random"])
    assert python(code) == str(here)


COMPILED_DRAWS = """
import nbgames as nb
from nbgames.bots.rollouts import Rollouts
rollouts = Rollouts(nb.TicTacToe().start(), "random")
assert rollouts.ready(notes=False, wait=True)
print(rollouts.rows(1, 0, 200).winners.count(-2))
"""


@pytest.fixture
def installed(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "static", "notebooks")
    shutil.copytree(Path(nb.__file__).parent, tmp_path / "nbgames", ignore=ignored)
    return tmp_path


@needs_numba
@pytest.mark.slow
def test_the_cache_is_used_survives_damage_and_follows_the_rules(installed):
    cache = installed / "cache"

    def draws():
        return int(python(COMPILED_DRAWS, installed, NBGAMES_CACHE=cache))

    def kept():
        return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nb[ci]")}

    usual, files = draws(), kept()
    assert usual > 0
    assert len(files) == 2
    assert (draws(), kept()) == (usual, files)

    for path in files:
        path.write_bytes(path.read_bytes()[:200])
    assert draws() == usual
    assert all(path.stat().st_size > 200 for path in files)

    code = next(path for path in files if path.suffix == ".nbc")
    whole = code.read_bytes()
    at = whole.index(b"\x7fELF") + 64 if b"\x7fELF" in whole else 4096
    code.write_bytes(whole[:at] + bytes(1024) + whole[at + 1024 :])
    assert seals.damaged(cache) == [code]
    assert draws() == usual
    assert seals.damaged(cache) == []

    rules = installed / "nbgames" / "rules" / "tictactoe.py"
    rules.write_text(rules.read_text("utf-8").replace("(s, DRAWN)", "(s, 1)"), "utf-8")
    assert draws() == 0


@needs_numba
@pytest.mark.slow
def test_rules_that_change_under_a_running_program_are_not_cached(installed):
    upgrade = """
import nbgames.rules.tictactoe as rules, time
time.sleep(0.05)
with open(rules.__file__, "a") as file:
    file.write("FULL = 0")
"""
    assert int(python(upgrade + COMPILED_DRAWS, installed, NBGAMES_CACHE=installed / "cache")) > 0
    assert not list(installed.rglob("*.nbi"))


@needs_numba
@pytest.mark.slow
def test_it_compiles_with_nowhere_to_keep_the_result(installed):
    # A file in a folder's place stops even the superuser from writing there.
    blocked = installed / "nbgames" / "engine" / "__pycache__"
    blocked.write_text("")
    places = dict.fromkeys(("NBGAMES_CACHE", "XDG_CACHE_HOME", "HOME"), blocked)
    assert int(python(COMPILED_DRAWS, installed, **places)) > 0
    assert not list(installed.rglob("*.nbi"))


@needs_numba
@pytest.mark.slow
@pytest.mark.parametrize(
    "move",
    [
        "del numba.core.typing.templates.bound_function",  # Missed as the engine is imported.
        "del numba.core.cgutils.true_bit",  # Missed only in the middle of compiling.
    ],
)
def test_a_numba_that_moved_a_name_gives_one_warning_and_the_same_games(move, tmp_path):
    code = f"""
import warnings, numba, nbgames as nb
from nbgames.bots.rollouts import Rollouts
numba.njit(lambda: 1)()
{move}
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    rollouts = Rollouts(nb.Ludo().start(), "random")
    print([rollouts.rows(1, 0, 5, native=True).winners for _ in range(2)])
    assert not rollouts.ready(notes=True, wait=True)
assert ["more slowly" in str(one.message) for one in caught] == [True], caught
"""
    plain = Rollouts(nb.Ludo().start(), "random").rows(1, 0, 5, native=False).winners
    assert python(code, NBGAMES_CACHE=tmp_path) == str([plain, plain])
