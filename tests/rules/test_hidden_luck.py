"""Luck that does not come from `chances` is caught, and an honest game is left alone."""

import random
import secrets
import warnings

import numpy as np
import pytest

import nbgames as nb
from tests.pig import Pig

DIE = nb.Die(6)
DICE = {"red": DIE}


class Spinner:
    def spin(self):
        return random.randint(1, 6)


SPINNER, GENERATOR = Spinner(), np.random.default_rng(1)
SOURCES = [
    lambda: random.randint(1, 6),
    lambda: int(np.random.randint(1, 7)),
    lambda: int(GENERATOR.integers(1, 7)),
    lambda: secrets.randbelow(6) + 1,
    lambda: DIE.roll(),
    lambda: SPINNER.spin(),
    lambda: DICE["red"].roll(),
]


def with_chances(give):
    class Mine(Pig):
        def chances(self, now):
            return give() if now.rolling else None

    return Mine()


@pytest.mark.parametrize("source", [*SOURCES, lambda: nb.Die(random.choice([4, 6]))])
def test_chances_that_rolls_the_die_itself_is_refused(source):
    for use in (nb.simulate, nb.exact, nb.play, lambda game: game.start().chances):
        with pytest.raises(ValueError, match=r"(?s)chances gave two different.*Look at line"):
            use(with_chances(source))


@pytest.mark.parametrize("outcome", ["heads", 0.5, True, nb.Die])
def test_a_bare_outcome_is_no_die(outcome):
    with pytest.raises((TypeError, ValueError), match=r"not a die\. Return the die itself"):
        nb.simulate(with_chances(lambda: outcome))


@pytest.mark.parametrize(
    ("given", "die", "words"),
    [(6, DIE, r"read as nb.Die\(6\)"), ({1: 0.3, 2: 0.6}, nb.Die({1: 1, 2: 2}), "add up to 0.9")],
)
def test_a_doubtful_die_keeps_its_reading_with_a_warning(given, die, words):
    with pytest.warns(UserWarning, match=words):
        turns = nb.simulate(with_chances(lambda: given), 5, seed=1).turns
    assert turns == nb.simulate(with_chances(lambda: die), 5, seed=1).turns


@pytest.mark.parametrize("source", SOURCES)
def test_luck_in_a_move_is_warned_of_in_play_and_refused_by_the_solvers(source):
    class Mine(Pig):
        def after_move(self, now, move):
            now.pot += source()
            super().after_move(now, move)

    with pytest.warns(UserWarning, match="after_move gave two different"):
        assert nb.simulate(Mine(), 5).games == 5
    with pytest.raises(ValueError, match="after_move gave two different"):
        nb.exact(Mine())


def test_luck_in_the_list_of_moves_or_in_the_start():
    class Shuffled(Pig):
        def moves(self, now):
            return random.sample(["roll", "hold"], 2)

    class Dealt(Pig):
        def setup(self, now):
            super().setup(now)
            now.pot = random.randint(1, 6)

    with pytest.warns(UserWarning, match=r"moves gave two different.*random.sample"):
        nb.simulate(Shuffled(), 5)
    with pytest.warns(UserWarning, match=r"luck in setup.*now.pot = random"):
        nb.simulate(Dealt(), 5)


def test_looking_for_luck_leaves_pythons_own_where_it_was():
    class Mine(Pig):
        def after_roll(self, now, roll):
            now.pot = random.random()

    random.seed(5)
    expected = [random.random(), random.random()]
    random.seed(5)
    with pytest.warns(UserWarning):
        assert [Mine().start().after(1).pot, random.random()] == expected


def test_an_honest_games_steps_are_played_once_and_without_a_word():
    log, asked = [], []

    class Logged(Pig):
        def chances(self, now):
            asked.append(1)
            return super().chances(now)

        def after_roll(self, now, roll):
            log.append(roll)
            super().after_roll(now, roll)

        def after_move(self, now, move):
            log.append(move)
            super().after_move(now, move)

    with warnings.catch_warnings(action="error"):
        results = nb.simulate(Logged(), 40, seed=1)
    plain = nb.simulate(Pig(), 40, seed=1)
    assert results.turns == plain.turns
    assert log == [action for number in range(40) for action in plain[number].history]
    assert len(asked) < 1.05 * len(log) + 8


TOTAL, TOTALS, SEEN = 0, [0], [0]


@pytest.mark.parametrize("name", ["TOTAL", "TOTALS"])
def test_a_score_kept_outside_the_game_gets_a_warning(name):
    def in_a_number(self, now, roll):
        global TOTAL
        TOTAL += roll
        now.win() if TOTAL > 20 else now.end_turn()

    def in_a_list(self, now, roll):
        TOTALS[0] += roll
        now.win() if TOTALS[0] > 20 else now.end_turn()

    rules = {"after_roll": in_a_number if name == "TOTAL" else in_a_list}
    with pytest.warns(UserWarning, match=f"changes `{name}`, which is outside the game"):
        nb.simulate(type("Mine", (Pig,), rules)(), 3, seed=1)


@pytest.mark.filterwarnings("error")
def test_a_tally_kept_outside_the_game_counts_each_roll_once():
    class Mine(Pig):
        def after_roll(self, now, roll):
            SEEN[0] += next(1 for _ in [roll])
            now.win()

    nb.simulate(Mine(), 20, seed=1)
    assert SEEN == [20]
