"""A game with no end, or no limit to its size, is refused. One that is only long is not."""

import pytest

import nbgames as nb
from nbgames.simulation import endless
from tests.pig import Pig


@pytest.fixture(autouse=True)
def short_limits(monkeypatch):
    monkeypatch.setattr("nbgames.bots.rollouts.MAX_TURNS_UNCOMPILED", 200)
    monkeypatch.setattr("nbgames.engine.loop.LONGEST_TURN", 200)
    monkeypatch.setattr(endless, "_TRIALS", (100, 1_000))
    monkeypatch.setattr(endless, "_SEARCH", 1_000)


class Climb(nb.Game):
    goal: int = 10**9
    passes: bool = True

    def setup(self, now):
        now.height = 0

    def moves(self, now):
        return [1, 2]

    def after_move(self, now, move):
        now.height += move
        if now.height >= self.goal:
            now.win()
        elif self.passes:
            now.end_turn()


def growing(first, grow, stops=lambda pot: False):
    class Growing(nb.Game):
        players: int = 1

        def setup(self, now):
            now.pot = first

        def chances(self, now):
            return nb.Die(2)

        def after_roll(self, now, roll):
            if roll == 1 or stops(now.pot):
                now.win()
            else:
                now.pot = grow(now.pot)

    return Growing()


@pytest.mark.parametrize("run", [nb.simulate, nb.tournament])
@pytest.mark.parametrize("passes", [True, False])
def test_a_game_with_no_end_is_refused(run, passes):
    with pytest.raises(ValueError, match="Climb never seems to end"):
        run(Climb(passes=passes))


def test_the_cure_fits_the_cause_and_works():
    with pytest.raises(ValueError, match=r"now\.end_turn"):
        nb.simulate(Climb(passes=False), max_turns=5)
    with pytest.raises(ValueError, match="max_turns="):
        nb.simulate(Climb())
    assert nb.simulate(Climb(), 500, max_turns=5).unfinished == 500


def test_bots_that_never_finish_are_named():
    class Idle(Climb):
        def moves(self, now):
            return [0, 1]

    def lazy(state):
        return 0

    with pytest.raises(ValueError, match="when played by lazy"):
        nb.simulate(Idle(goal=3), bots=lazy)
    assert nb.simulate(Pig(), 101, bots=lambda state: "roll").unfinished == 0


def test_a_short_run_and_a_long_game_keep_their_results():
    with pytest.warns(UserWarning, match="never seems to end"):
        assert nb.simulate(Climb(), 5).unfinished == 5
    with pytest.warns(UserWarning, match="may take a long time"):
        results = nb.simulate(Climb(goal=312), 101, seed=2)
    assert 0 < sum(results.wins) < results.unfinished


@pytest.mark.parametrize("ask", [nb.exact, nb.solve, nb.Chain, lambda g: nb.chance_of(g, "draw")])
@pytest.mark.parametrize(
    ("first", "grow"),
    [(2, lambda n: n * n), (1, lambda n: n << 999), ([1], lambda x: x + x), ("a", lambda x: x * 3)],
)
def test_a_position_that_swells_is_named(ask, first, grow):
    with pytest.raises(nb.TooBig, match=r"now\.pot keeps growing"):
        ask(growing(first, grow))


@pytest.mark.slow
@pytest.mark.parametrize(("first", "grow"), [(1, lambda n: 2 * n), ([], lambda x: [*x, 1])])
def test_so_is_one_that_swells_slowly(first, grow):
    game = growing(first, grow)
    with pytest.raises(nb.TooBig, match=r"now\.pot keeps growing"):
        nb.exact(game)
    assert nb.simulate(game, 50).wins == (50,)


def test_a_pot_with_a_limit_is_worked_out():
    game = growing(1, lambda n: 2 * n, lambda pot: pot > 2**500)
    assert nb.exact(game).win_chances == (1,)


def test_a_simulation_stops_at_a_number_too_large_to_keep():
    class Squared(Climb):
        def after_move(self, now, move):
            now.height = now.height**2 + 2

    with pytest.raises(ValueError, match="height has grown too large"):
        nb.simulate(Squared())
