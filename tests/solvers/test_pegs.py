from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

import nbgames as nb
from nbgames.bots.roster import resolve
from nbgames.engine.compiler import SWITCH
from nbgames.engine.jobs import finish
from nbgames.solvers.base.limits import TooBig
from nbgames.solvers.games.pegs import counts as peg_counts
from nbgames.solvers.games.pegs import pagodas
from nbgames.solvers.games.pegs.bitboard import peg_board
from nbgames.solvers.games.pegs.counts import count_job
from tests.solvers.checks import peg_endings, played, wander

ENGLISH, FRENCH, TRIANGLE = (nb.PegSolitaire(board=b) for b in ("english", "french", "triangle"))
#: The shortest way to lose: nothing can win after these four jumps.
BLUNDER = [("d2", "d4"), ("d5", "d3"), ("b4", "d4"), ("d3", "d5")]


@pytest.mark.parametrize(("game", "ways"), [(ENGLISH, 8), (FRENCH, 8), (TRIANGLE, 6)], ids=str)
def test_bits_jump_as_the_rules_do(game, ways):
    board = peg_board(game.board)
    assert len(board.symmetries) == ways
    for state in wander(game.start(), 1):
        pegs = state._data[-1]
        after = sorted(state.after(move)._data[-1] for move in state.moves)
        assert sorted(board.jumped(np.array([pegs]))[0]) == after
        assert {board.position_class(p) for p in after} <= {board.position_class(pegs)}


@pytest.mark.parametrize("name", pagodas.VALUES)
def test_every_pagoda_function_is_one(name):
    assert len(pagodas.pagodas(peg_board(name))) == len(pagodas.VALUES[name]) > 0


@pytest.mark.parametrize(
    "game",
    [ENGLISH, nb.PegSolitaire(empty="c1"), nb.PegSolitaire(empty="d3"), FRENCH, TRIANGLE],
    ids=repr,
)
def test_answers_match_trying_every_line(game):
    """Positions just off a winning line are the hardest to tell apart."""
    solution = nb.solve(game)
    end = played(game.start(), solution.line)
    assert end.winner == 0
    assert end.perfect == solution.perfect == (game == ENGLISH)
    verdicts = Counter()
    for left in (10, 11):
        state = played(game.start(), solution.line[:-left])
        for after in map(state.after, state.moves):
            found, endings = nb.solve(after), peg_endings(after)
            assert found.can_win == bool(endings)
            assert found.perfect == ("d4" in endings and game != TRIANGLE)
            assert (played(after, found.line).winner == 0) == bool(endings)
            assert found.moves == {m: int(bool(peg_endings(after.after(m)))) for m in after.moves}
            verdicts.update(found.moves.values())
    assert verdicts[0] and verdicts[1]


def random_play(state, **options):
    return finish(count_job(state, **options))


def test_a_perfect_game_is_preferred():
    solution = nb.solve(ENGLISH.position(["d2", "d3"]))
    assert solution.moves == {("d2", "d4"): 1, ("d3", "d1"): 1}
    assert solution.best == solution.line == (("d2", "d4"),)
    elsewhere = nb.solve(ENGLISH.position(["c1", "d1"]))
    assert (elsewhere.can_win, elsewhere.perfect) == (True, False)


def test_the_quickest_blunder_is_found():
    lost = played(ENGLISH.start(), BLUNDER)
    assert (nb.solve(lost).can_win, nb.solve(lost).hint) == (False, None)
    history = [*BLUNDER, lost.moves[0]]
    number, state, move, better = nb.solve(ENGLISH).first_mistake(history)
    assert (number, move) == (4, BLUNDER[3])
    assert played(state.after(better), nb.solve(state.after(better)).line).perfect
    assert nb.solve(ENGLISH).first_mistake(BLUNDER[:3]) is None


def test_the_french_board_says_not_known_and_never_guesses():
    assert nb.solve(nb.PegSolitaire(board="french", empty="d4")).can_win is False
    hurried = nb.solve(FRENCH, seconds=1e-9)
    assert (hurried.can_win, hurried.value, hurried.hint, hurried.best) == (None, None, None, ())
    assert set(hurried.moves.values()) == {None}
    assert str(hurried).startswith("Not known")
    with pytest.raises(TooBig, match="seconds="):
        hurried.first_mistake(FRENCH.start().moves[:1])


@pytest.mark.parametrize("game", [ENGLISH, FRENCH, TRIANGLE], ids=repr)
def test_perfect_wins_and_plays_on_when_it_cannot(game):
    assert nb.exact(game, bots="perfect").win_chances[0] == 1
    lost = next(state for state in wander(game.start(), 4)[::-1][3:] if not peg_endings(state))
    (move,) = resolve("perfect", game).chances(lost)
    assert move in lost.moves


@cache
def pegs_left(state):
    if state.is_over:
        return {state.pegs: Fraction(1)}
    total = Counter()
    for move in state.moves:
        total.update({n: p / len(state.moves) for n, p in pegs_left(state.after(move)).items()})
    return dict(total)


@pytest.mark.parametrize(
    "state",
    [TRIANGLE.start(), wander(ENGLISH.start(), 1)[19], wander(FRENCH.start(), 1)[22]],
    ids=["triangle", "english", "french"],
)
def test_random_play_is_counted_as_the_rules_play_it(state, tables):
    assert random_play(state, fractions=True).left == pegs_left(state)
    assert random_play(state).left == pytest.approx(pegs_left(state), rel=1e-12)


def test_compiled_and_plain_counts_agree(monkeypatch, tables):
    monkeypatch.setattr(peg_counts, "_check", lambda sizes, widest: None)
    monkeypatch.setattr(peg_counts, "_WORTH_COMPILING", 3_000)
    monkeypatch.setattr(peg_counts, "_WORTH_KEEPING", 10**9)
    found = {}
    for switch, empty in product("01", ("d4", "c1")):
        monkeypatch.setenv(SWITCH, switch)
        counts = random_play(wander(nb.PegSolitaire(empty=empty).start(), 2)[13])
        first = found.setdefault(empty, counts)
        assert counts.positions == first.positions > 20_000
        assert counts.left == pytest.approx(first.left, rel=1e-12)


def test_the_french_count_is_refused(tables):
    with pytest.raises(TooBig):
        random_play(FRENCH.start())


@pytest.mark.slow
def test_the_whole_english_count(tables, monkeypatch):
    counts = random_play(ENGLISH.start())
    assert counts.positions == 23_475_688
    assert sum(n * p for n, p in counts.left.items()) == pytest.approx(7.64180321, abs=1e-8)
    assert counts.left[1] == pytest.approx(2.697763915e-08, rel=1e-9)
    assert counts.perfect == pytest.approx(counts.left[1] / 2, rel=1e-12)
    monkeypatch.delattr(peg_counts, "_follow_job")
    assert random_play(ENGLISH.start()) == counts
