"""A slip shows the user's own line, and none of the library's."""

import subprocess
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import nbgames as nb
from nbgames._tracebacks import brief, explained
from tests.pig import Pig

XO = nb.TicTacToe()


def greedy(state):
    return state.moves[99]


class Broken(Pig):
    def after_roll(self, now, roll):
        now.pot += now.poot


def told(call, kind=Exception):
    with pytest.raises(kind) as caught:
        call()
    error = caught.value
    files = {frame.filename for frame in traceback.extract_tb(error.__traceback__)}
    assert files == {__file__}
    return "".join(traceback.format_exception(error))


@pytest.mark.parametrize(
    "call",
    [
        lambda: nb.simulate(Broken(), 5),
        lambda: nb.tournament(Broken(), games=4),
        lambda: nb.exact(Broken()),
        lambda: nb.solve(Broken()),
        lambda: nb.chance_of(Broken(), "wins"),
        lambda: nb.Chain(Broken()),
        lambda: nb.Tree(Broken()),
        lambda: nb.play(Broken()).roll(),
        lambda: nb.Experiment(Broken()).run(3),
        lambda: Broken().start().after(3),
    ],
)
def test_a_slip_in_a_game(call):
    text = told(call, AttributeError)
    assert "now.pot += now.poot" in text and "Did you mean 'pot'" in text
    assert "This was in Broken, at {'pot': 0" in text


@pytest.mark.parametrize(
    ("call", "kind", "line"),
    [
        (lambda: nb.simulate(XO, 5, bots=greedy), IndexError, "state.moves[99]"),
        (lambda: nb.tournament(XO, ["random", greedy]), IndexError, "state.moves[99]"),
        (lambda: nb.Experiment(XO, bots=greedy).run(2), IndexError, "state.moves[99]"),
        (lambda: nb.chance_of(XO, lambda s: 1 / s.player), ZeroDivisionError, "1 / s.player"),
        (lambda: nb.simulate(XO, 5, measure=lambda g: g.turn), AttributeError, "g.turn"),
        (lambda: nb.simulate(XO, 5, given=lambda g: next(iter([]))), StopIteration, "next("),
        (lambda: nb.exact(XO).turns.chance(lambda n: n > "5"), TypeError, 'n > "5"'),
        (lambda: nb.Die(6).map(lambda n: n[0]), TypeError, "n[0]"),
    ],
)
def test_a_slip_in_a_function(call, kind, line):
    assert line in told(call, kind)


def test_a_wrong_answer_points_at_the_function_that_gave_it():
    def silent(state):
        max(state.moves)

    def wild(state):
        cell = 12
        return cell

    class Short(Pig):
        def after_roll(self, now):
            pass

    class Away(Pig):
        def after_roll(self, now, roll):
            now.pot = roll
            now.player = 7

    assert "in silent: def silent" in told(lambda: nb.simulate(XO, bots=silent), nb.IllegalMove)
    assert "in wild: return cell" in told(lambda: nb.simulate(XO, bots=wild), nb.IllegalMove)
    assert "def after_roll(self, now, roll)." in told(lambda: nb.exact(Short()), TypeError)
    assert "in after_roll: now.player = 7" in told(lambda: nb.exact(Away()), ValueError)


def test_on_threads():
    with ThreadPoolExecutor(2) as pool:
        assert "[99]" in told(lambda: nb.simulate(XO, 9, bots=greedy, executor=pool), IndexError)


@pytest.mark.slow
def test_in_other_processes():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        text = told(lambda: nb.simulate(XO, 9, bots=greedy, executor=pool), IndexError)
    assert "[99]" in text and "schedule.py" not in text


@pytest.mark.slow
@pytest.mark.parametrize("runner", [[], ["-m", "IPython", "--colors=nocolor"]])
def test_as_a_script_and_in_ipython(tmp_path, runner):
    script = tmp_path / "mine.py"
    script.write_text(
        "import nbgames as nb\ndef bot(state):\n    return state.moves[99]\n"
        "nb.simulate(nb.TicTacToe(), bots=bot)\n"
    )
    ran = subprocess.run([sys.executable, *runner, script], capture_output=True, text=True)
    said = ran.stdout + ran.stderr
    assert "state.moves[99]" in said and "The bot 'bot' was choosing" in said
    assert "nbgames/" not in said and len(said.splitlines()) < 25


def test_a_fault_of_the_library_keeps_its_lines(monkeypatch):
    def files(call):
        with pytest.raises((TypeError, IndexError)) as caught:
            call()
        return {frame.filename for frame in traceback.extract_tb(caught.tb)} - {__file__}

    assert files(lambda: brief(nb.Ludo()._menu)(()))
    monkeypatch.setenv("NBGAMES_TRACEBACKS", "1")
    assert files(lambda: nb.simulate(XO, bots=greedy))


def test_a_widget_names_the_line():
    table = nb.play(Broken())
    table._receive(None, {"act": "roll", "revision": table._revision})
    assert "Look at line" in table._alert and "in after_roll: now.pot += now.poot" in table._alert
    assert explained(ValueError("Ludo is for 2.")) == "Ludo is for 2."


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: nb.simulate(nb.Ludo), "write nb.Ludo()"),
        (lambda: nb.simulate(nb.Game), "needs a game"),
        (lambda: nb.simulate(nb.Die(6), 100), "die.roll(100)"),
        (lambda: nb.exact(nb.Die(6)), "die.chance"),
        (lambda: nb.exact("ludo"), "nb.Ludo(), with no quotes"),
        (lambda: nb.solve("Tic-tac-toe"), "nb.TicTacToe()"),
        (lambda: nb.simulate("snakes & ladders"), "Write nb.SnakesAndLadders()"),
        (lambda: nb.simulate(XO, n=100), "no option 'n'. It takes game=, games="),
        (lambda: nb.simulate(XO, bot="sensible"), "Did you mean 'bots'"),
        (lambda: nb.exact(XO, "sensible"), "does not know what 'sensible' is for"),
        (lambda: nb.chance_of(XO), "It takes game=, event="),
    ],
)
def test_natural_slips_get_our_words(call, words):
    assert words in told(call, TypeError)
