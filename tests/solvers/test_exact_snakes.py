"""nb.exact on Snakes & Ladders."""

import math
import random
from fractions import Fraction

import pytest

import nbgames as nb
from nbgames.solvers.base.explore import at_random
from nbgames.solvers.base.limits import TooBig, finish
from nbgames.solvers.games.snakes.one_piece import OnePiece
from nbgames.solvers.general.fixed_bots import list_job
from nbgames.solvers.markov import elimination
from nbgames.solvers.markov import steps as walk
from tests.solvers.test_exact import assert_simulator_agrees, close

Board = nb.SnakesAndLadders
#: Thirteen walls of five snakes, each of which leads back to square 1.
WALLS = {square: 1 for first in range(10, 95, 7) for square in range(first, first + 5)}


def random_start(seed, squares, most_players=4):
    luck = random.Random(seed)
    while True:
        feet = luck.sample(range(1, squares), squares // 5)
        try:
            game = Board(
                luck.randint(1, most_players),
                squares=squares,
                jumps={foot: luck.randint(1, squares) for foot in feet},
                finish=luck.choice(["bounce", "stay", "overshoot"]),
                die=nb.Die(luck.choice([6, 3, [0, 1, 6], {1: 5, 2: 1, 6: 2}])),
                extra_roll=luck.random() < 0.5,
                chain_jumps=luck.random() < 0.5,
            )
        except ValueError:
            continue
        places = [luck.choice(game._reachable[:-1]) for _ in range(game.players)]
        return game.position(places, luck.randrange(game.players))


def test_the_standard_board():
    alone = nb.exact(Board(1))
    assert (alone.turns.mean, alone.turns.sd) == close((43.32459744172652, 30.254244586766024))
    assert (alone.turns.median, alone.turns.mode, alone.shortest.turns) == (35, 21, 7)
    assert alone.turns[6] == 0 and alone.win_chances == (1,)
    assert nb.exact(Board(1, finish="stay")).turns.mean == close(39.2251223082349)
    assert nb.exact(Board(2)).win_chances[0] == close(0.5069818037805366)


def test_published_figures():
    """From "Update: Chutes and Ladders is long, but not that long", possiblywrong, 2015."""
    jumps = {48 if foot == 47 else foot: end for foot, end in Board().jumps.items()}
    alone = nb.exact(Board(1, finish="stay", jumps=jumps), fractions=True)
    assert round(float(alone.turns.mean), 4) == 39.5984
    assert alone.turns[7] == Fraction(73, 46656)
    assert round(nb.exact(Board(2, finish="stay", jumps=jumps)).turns.mean, 4) == 52.5188


@pytest.mark.parametrize("seed", range(8))
def test_the_simulator_agrees_on_random_boards(seed):
    start, games = random_start(seed, 40), 20_000
    true = nb.exact(start)
    assert_simulator_agrees(true, games)
    seen = nb.simulate(start, games=games, seed=2)
    for name in ("visits", "jumps_taken", "jump_chances"):
        assert list(getattr(true, name)) == list(getattr(seen, name))
        for square, estimate in getattr(seen, name).items():
            room = 1.3 * (estimate.high - estimate.low) + 1e-12
            assert abs(getattr(true, name)[square] - estimate) <= room


@pytest.mark.parametrize("seed", range(12))
def test_one_piece_at_a_time_gives_what_the_whole_game_does(seed):
    start = random_start(seed, 11, most_players=3)
    true = nb.exact(start)
    whole = finish(list_job(start, [at_random] * start.game.players, False))
    assert list(true.win_chances) == close(list(whole.endings.wins))
    for ours, theirs in ((true.turns, False), (true.rounds, True)):
        theirs = whole.length(by_round=theirs)
        assert (ours.mean, ours.sd) == close((theirs.mean, theirs.sd))
        assert [ours[n] for n in (1, 2, 7, 150)] == close([theirs[n] for n in (1, 2, 7, 150)])
        assert ours.median == theirs.median
    assert true.shortest[:2] == (min(true.turns), min(true.rounds))
    if not start.game.extra_roll:
        assert sum(true.visits.values()) == close(true.turns.mean)


@pytest.mark.parametrize("seed", range(4))
def test_the_shortest_game_can_be_played(seed):
    state = random_start(seed, 60, most_players=1)
    shortest = nb.exact(state).shortest
    for roll, square in zip(shortest.rolls, shortest.squares, strict=True):
        state = state.after(roll)
        assert state.positions == (square,)
    assert state.is_over


def test_a_board_small_enough_to_do_by_hand():
    # From 0 or 1: a coin moves 1 or 2, the snake on 2 leads to 1, and 3 wins.
    game = Board(1, squares=3, jumps={2: 1}, die=nb.Die(2))
    true = nb.exact(game, fractions=True)
    assert dict(true.turns_left) == {0: 3, 1: 2, 3: 0}
    assert dict(true.visits) == {0: 0, 1: 2, 2: 0, 3: 1}
    assert (true.jumps_taken[2], true.jump_chances[2]) == (Fraction(3, 2), Fraction(3, 4))
    assert dict(true.piece_after(3).items()) == {1: Fraction(1, 4), 3: Fraction(3, 4)}
    assert nb.exact(game._replace(players=2), fractions=True).win_chances[0] == Fraction(2, 3)
    # Both must miss it at first, and then seat 0 must finish at once.
    assert nb.exact(game._replace(players=2)).jump_chances[2] == close(7 / 8)
    with pytest.raises(KeyError, match="leads straight to 1"):
        true.turns_left[2]


def test_tiny_chances_keep_their_digits():
    game = Board(1, squares=60, die=nb.Die({0: 5, 1: 1}))
    true = nb.exact(game)
    for turns in (60, 61, 3000):
        ways = math.comb(turns - 1, 59) * Fraction(5 ** (turns - 60), 6**turns)
        assert true.turns[turns] == close(float(ways))
    assert true.piece_after(60)[60] == close(6.0**-60)
    # Seat 0 must take all 60 steps before seat 1 takes one.
    race = nb.exact(game._replace(players=2).position([0, 59]))
    assert race.win_chances[0] == close((6 / 11) * (5 / 11) ** 59)
    chain = nb.Chain(Board(1))
    late = sum(p * chain[at, 100] for at, p in chain.after(4999).items() if at < 100)
    assert nb.exact(Board(1)).turns[5000] == close(late) and late < 1e-70


def test_a_very_slow_board_is_still_right():
    game = Board(1, jumps=WALLS)
    true, mean = nb.exact(game), float(nb.exact(game, fractions=True).turns.mean)
    assert mean > 1e21
    assert (true.turns.mean, true.turns.sd, true.turns.median) == close(
        (mean, mean, mean * math.log(2))
    )
    assert true.turns[10**21] == close(math.exp(-1e21 / mean) / mean)
    assert true.turns.chance(range(10**21)) == close(-math.expm1(-1e21 / mean))
    assert true.piece_after(10**9)[100] == close(1e9 / mean, rel=1e-6)
    assert sum(true.visits.values()) == close(mean)
    with pytest.raises(TooBig, match="too many to list"):
        true.turns.chance(lambda turns: turns > 10**6)
    three = nb.exact(game._replace(players=3))
    assert three.win_chances == close((1 / 3,) * 3) and three.rounds.mean == close(mean / 3)
    assert "1.642e+21" in three._repr_html_()


def test_the_settled_tail_of_a_race_matches_fractions():
    game = Board(2, squares=16, jumps=dict.fromkeys([*range(3, 8), *range(9, 14)], 1))
    quick, true = (nb.exact(game.position([0, 8]), fractions=f) for f in (False, True))
    assert quick._study.contest.tail is not None
    assert quick.win_chances == close(tuple(map(float, true.win_chances)))
    assert (quick.turns.mean, quick.turns.sd) == close((float(true.turns.mean), true.turns.sd))
    assert sum(quick.visits.values()) == close(quick.turns.mean)


def test_folding_states_away_matches_the_sparse_solver(monkeypatch):
    game = random_start(3, 400, most_players=1).game
    quick = OnePiece(game).clock
    expected = quick.means, quick.game.visits(quick.steps.numbers(0))
    monkeypatch.setattr(walk, "_LONGEST_FOR_LU", 0)
    monkeypatch.setattr(elimination, "_CROWDED", 40)
    folded = OnePiece(game).clock
    assert folded.means == close(expected[0]) and folded.game._factors._core
    assert folded.game.visits(folded.steps.numbers(0)) == close(expected[1])


def test_a_long_board_with_no_luck():
    true = nb.exact(Board(3, squares=2000, die=nb.Die([4])))
    assert (true.win_chances, true.turns.mean, true.turns.sd) == ((1, 0, 0), 1498, 0)


def test_fractions_for_two_on_the_standard_board_are_refused():
    with pytest.raises(TooBig, match="fractions=False"):
        nb.exact(Board(2), fractions=True)


def test_the_maps_show_themselves():
    true = nb.exact(Board(2))
    assert "ladder 1 → 38" in true.jump_chances._repr_html_()
    assert "43.32" in true.turns_left._repr_html_()
    assert true.visits.to_pandas()[100] == close(1)
    assert len(true.jumps_taken.plot().patches) == 19
    assert true.plot().get_xlabel().startswith("Turns")
