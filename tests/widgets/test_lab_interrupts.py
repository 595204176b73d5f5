"""Wherever an interrupt falls, what follows is what the seed would have given."""

import random
import sys

import pytest

import nbgames as nb

WORKERS = ("experiments", "classroom", "bots", "rolling", "widget.py", "many_samples", "mystery")


def interrupted(work, at):
    """Interrupts before line number `at` of those that do the work. Returns how many ran."""
    lines = 0

    def count(frame, event, _):
        nonlocal lines
        name = frame.f_code.co_filename.partition("nbgames")[2]
        if not any(word in name for word in WORKERS):
            return None
        lines += event == "line"
        if event == "line" and lines == at:
            raise KeyboardInterrupt
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        work()
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(before)
    return lines


def experiment(subject, **options):
    return lambda: nb.Experiment(subject, seed=3, **options), "run", lambda e: e.results.trials


CASES = {
    "die": experiment("die"),
    "race": experiment("horse race"),
    "wait": experiment("waiting for a six"),
    "run": experiment(nb.Die.coin().until(run=["heads", "heads"])),
    "game": experiment(nb.TicTacToe(), bots=[lambda state: state.moves[0], "random"]),
    "samples": (lambda: nb.ManySamples(samples=0, seed=3), "take", lambda m: len(m.estimates)),
    "means": (lambda: nb.ManySamples("die", samples=0, seed=3), "take", lambda m: len(m.estimates)),
    "mystery": (lambda: nb.MysteryDie(seed=3), "roll", lambda die: die.results.trials),
    "matchboxes": (lambda: nb.Matchboxes(seed=3), "train", lambda machine: machine.games),
}


@pytest.mark.parametrize("name", CASES)
def test_an_interrupt_never_takes_a_widget_off_its_seed(name):
    make, verb, done = CASES[name]
    broken, whole = make(), make()
    broken._refresh = lambda: None
    more = getattr(broken, verb)
    lines = interrupted(lambda: more(3), None)
    places = random.Random(1).sample(
        range(1, lines), min(lines - 1, 300 if name in ("die", "wait", "samples") else 120)
    )
    assert len(places) > 10
    for at in places:
        before = done(broken)
        interrupted(lambda: more(3), at)
        between = done(broken)
        more(1)
        assert before <= between == done(broken) - 1 <= before + 3
    getattr(whole, verb)(done(broken))
    assert broken._snapshot() == whole._snapshot()
