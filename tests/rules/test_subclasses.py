"""A subclass keeps its parent's bots and solvers, unless it changes the rules."""

import pickle
from functools import cached_property

import pytest

import nbgames as nb
from nbgames.bots.judges import judge_for
from nbgames.bots.lookahead import LookaheadBot
from nbgames.bots.roster import bot_names, resolve
from nbgames.drawing.boards import BOARDS, board_for
from nbgames.rules.kernel import PLAYER, WINNER
from nbgames.rules.race import Race
from nbgames.solvers.base import cache
from nbgames.solvers.games import _SOLVERS, homes, special
from tests.games import GAMES
from tests.pig import Pig

HOOKS = {hook for hooks in _SOLVERS.values() for hook in hooks}


class Misere(nb.TicTacToe):
    """Three in a row loses."""

    def _apply(self, data, code, events):
        after, new_turn = super()._apply(data, code, events)
        winner = 1 - after[PLAYER] if after[WINNER] >= 0 else after[WINNER]
        return (*after[:WINNER], winner, *after[WINNER + 1 :]), new_turn


def changed(kind):
    class Change:
        @cached_property
        def _kernel(self):
            return super()._kernel

    return type("Changed", (Change, kind), {})


@pytest.mark.parametrize("kind", BOARDS)
def test_a_subclass_that_only_adds_plays_and_is_solved_like_its_parent(kind):
    mine = type("Mine", (kind,), {"title": "Mine", "note": lambda self: 1})()
    one, other = (nb.simulate(game, 3, seed=1, bots="sensible") for game in (mine, kind()))
    assert one[2].history == other[2].history
    assert homes(mine, *HOOKS) == homes(kind(), *HOOKS)
    assert bot_names(mine) == bot_names(kind())
    assert cache.key_for("spider", mine) == cache.key_for("spider", kind())


@pytest.mark.parametrize("kind", BOARDS)
def test_changed_rules_get_no_solver_or_promise_of_the_parent(kind):
    for game in (changed(kind)(), type("Grandchild", (changed(kind),), {})()):
        assert (judge_for(game) is not None) == isinstance(game, Race)
        assert not homes(game, *HOOKS)
        assert game._traits == kind._traits.without_promises()
        looks = {type(resolve(bot, game)) is LookaheadBot for bot in ("sensible", "expert")}
        assert looks == {not isinstance(game, Race)}
        assert type(board_for(game)) is BOARDS[kind]


def test_changed_rules_are_solved_as_they_are():
    class Unrolled(nb.SnakesAndLadders):
        @cached_property
        def _kernel(self):
            return super()._kernel._replace(extra_roll=1)

    true = nb.exact(nb.SnakesAndLadders(squares=14, extra_roll=True))
    assert nb.exact(Unrolled(squares=14)).win_chances == pytest.approx(true.win_chances)
    assert "perfect" not in bot_names(changed(nb.SpiderAndFly)())
    state = Misere().position([[0, 1], [3, 4]])
    assert 2 not in nb.solve(state).best and 2 not in resolve("sensible", state.game).chances(state)


@pytest.mark.parametrize("change", [{"blockades": 0, "bonus": 0}, {"extra_roll": 0}])
def test_sensible_clearly_beats_random_in_a_ludo_with_changed_rules(change):
    class Changed(nb.Ludo):
        @cached_property
        def _kernel(self):
            return super()._kernel._replace(**change)

    league = nb.tournament(Changed(), games=80, seed=1)
    assert league["sensible"].win_chance.low > 0.65


def test_a_race_with_no_judge_looks_a_little_way_ahead():
    state = nb.Ludo().position([[3, 9, 18, 0], [47, 0, 0, 0]]).after(3)
    (move,) = LookaheadBot("sensible", 3_000).chances(state)
    assert move.captures and move != state.moves[0]


def test_a_subclass_may_bring_its_own_sensible():
    class Last(nb.TicTacToe):
        def sensible(self, state):
            return state.moves[-1]

    assert nb.simulate(Last(), 1, bots="sensible")[0].history[:3] == (8, 7, 6)


class Small(nb.SnakesAndLadders):
    def __init__(self, size=20):
        super().__init__(squares=size, jumps={3: 9})


class Quick(nb.Ludo):
    def __init__(self, *players, **options):
        super().__init__(*players, tokens=1, **options)


class Piglet(Pig):
    def __init__(self):
        super().__init__(goal=8)


class Farm(Pig):
    def __init__(self, players=3, **options):
        super().__init__(players, **options)


@pytest.mark.parametrize(
    ("mine", "same", "text"),
    [
        (Small(12), nb.SnakesAndLadders(squares=12, jumps={3: 9}), "jumps={3: 9}, squares=12)"),
        (Quick(3, bonus=False), nb.Ludo(3, tokens=1, bonus=False), "tokens=1, bonus=False)"),
        (Piglet(), Pig(goal=8), "Piglet(players=2, goal=8)"),
        (Farm(goal=6), Pig(3, goal=6), "Farm(players=3, goal=6)"),
    ],
)
def test_a_subclass_may_settle_options_in_its_own_init(mine, same, text, tmp_path):
    assert repr(mine).endswith(text)
    assert pickle.loads(pickle.dumps(mine)) == mine
    assert mine._replace(players=4)._options == same._replace(players=4)._options
    one, other = (nb.simulate(game, 3, seed=1) for game in (mine, same))
    assert one[2].history == other[2].history
    table = nb.play(mine, ["Ada", "Bo", "Cy"][: mine.players], seed=1)
    table.roll() if table.state.chances else table.move(table.state.moves[0])
    table.save(tmp_path / "mine.json")
    assert nb.load(tmp_path / "mine.json", game=mine).state == table.state


def test_such_a_subclass_is_solved_like_its_parent():
    true = nb.exact(nb.SnakesAndLadders(squares=20, jumps={3: 9}))
    assert nb.exact(Small()).win_chances == true.win_chances
    with pytest.raises(TypeError, match="Did you mean 'bonus'"):
        Quick(bonuss=False)


def test_an_option_that_would_be_ignored_gets_a_warning():
    with pytest.warns(UserWarning, match=r"changes nothing.*__init__\(tokens=1\)"):
        type("Mine", (nb.Ludo,), {"tokens": 1})


def test_rules_that_would_never_be_called_get_a_warning():
    with pytest.warns(UserWarning, match="never calls after_move"):
        type("Mine", (nb.Ludo,), {"after_move": lambda self, now, move: None})


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_games_traits_are_true_and_its_hooks_exist(game):
    traits, results = game._traits, nb.simulate(game, 8, seed=1)
    assert all(callable(special(game, hook)) for hook in HOOKS if homes(game, hook))
    assert traits.has_choices == any(state.moves for state in results[0].states)
    assert traits.unwon or sum(results.wins) == 8
    assert max(results.turns) <= (traits.most_turns or 10**6)
    if traits.score:
        left = [getattr(state, traits.score) for state in results[0].states]
        assert left == list(range(left[0], left[-1] - 1, -1))
    assert board_for(game).seat(game.players - 1).name == traits.seat_names[game.players - 1]
