"""nb.exact on every game but Snakes & Ladders."""

import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

import nbgames as nb
from nbgames.solvers.base.limits import TooBig, finish
from nbgames.solvers.exact import exact_job
from nbgames.solvers.games.spider import random_play
from tests.pig import Pig


def close(value, rel=1e-9):
    return pytest.approx(value, rel=rel, abs=0)


def assert_simulator_agrees(true, games, bots=None):
    seen = nb.simulate(true.start, games=games, seed=1, bots=bots)
    for chance, wins in zip(map(float, true.win_chances), seen.wins, strict=True):
        assert abs(wins - games * chance) <= 4.5 * (games * chance * (1 - chance)) ** 0.5
    for name in ("turns", "rounds"):
        length = getattr(true, name)
        assert abs(getattr(seen, name).mean - float(length.mean)) <= 4.5 * length.sd / games**0.5


class Dawdle(nb.Game):
    """A 1 wins, a 2 leads to a choice between waiting and losing, and the rest roll again."""

    players: int = 1

    def setup(self, now):
        now.stuck = False

    def chances(self, now):
        return None if now.stuck else nb.Die(4)

    def moves(self, now):
        return ["wait", "give up"]

    def after_roll(self, now, roll):
        now.stuck = roll == 2
        now.win() if roll == 1 else now.end_turn()

    def after_move(self, now, move):
        now.end_turn() if move == "wait" else now.lose()


class Sprint(nb.Game):
    """Seat n throws a die with n + 2 faces."""

    independent = True
    goal: int = 6

    def setup(self, now):
        now.positions = [0] * self.players

    def chances(self, now):
        return nb.Die(now.player + 2)

    def after_roll(self, now, roll):
        now.positions[now.player] += roll
        now.win() if now.positions[now.player] >= self.goal else now.end_turn()


def steady(choose):
    choose.chances = lambda state: {choose(state): 1}
    return choose


def test_tic_tac_toe_comes_in_fractions():
    true = nb.exact(nb.TicTacToe())
    assert true.win_chances == (Fraction(737, 1260), Fraction(121, 420))
    assert true.draw_chance == Fraction(8, 63)
    assert true.turns[5] == Fraction(1440 * 24, 362880)  # 1,440 games of five moves.
    assert true.rounds == true.turns.map(lambda turns: (turns + 1) // 2)
    assert "737/1260" in str(true) and "737/1260" in true._repr_html_()
    assert true.to_pandas().loc["draw", "fraction"] == Fraction(8, 63)
    assert nb.exact(nb.TicTacToe(), fractions=False).win_chances[0] == close(737 / 1260)


def test_any_two_bots_with_known_chances():
    first_free = steady(lambda state: state.moves[0])

    @cache
    def x_wins(state):
        if state.is_over:
            return Fraction(state.winner == 0)
        moves = state.moves if state.player else [first_free(state)]
        return sum(x_wins(state.after(move)) for move in moves) / len(moves)

    game = nb.TicTacToe()
    assert nb.exact(game, bots=[first_free, "random"]).win_chances[0] == x_wins(game.start())
    assert nb.exact(game, bots="perfect").draw_chance == 1
    assert nb.exact(game, bots=["random", "perfect"]).win_chances[0] == 0


def test_a_function_is_not_trusted_to_be_free_of_luck():
    def mine(state):
        return random.choice(state.moves)

    with pytest.raises(ValueError, match=r"(?s)nb\.simulate.*mine\.chances = "):
        nb.exact(nb.TicTacToe(), bots=mine)
    forced = nb.Ludo(tokens=1).position([[52], [53]])
    assert nb.exact(forced, bots=mine).win_chances == nb.exact(forced).win_chances


def test_rules_with_luck_of_their_own_are_refused():
    luck = random.Random(1)

    class Lucky(Sprint):
        def after_roll(self, now, roll):
            super().after_roll(now, luck.randint(1, 3))

    for ask in (nb.exact, lambda game: nb.chance_of(game, "wins", turns=4)):
        with pytest.raises(ValueError, match="two different results"):
            ask(Lucky())


def test_spider_and_fly_for_one():
    game = nb.SpiderAndFly(1)
    assert nb.exact(game).turns.mean == close(29.115783653220422)
    assert nb.exact(game, bots="perfect").turns.mean == close(25.791803235404)


def test_the_spider_tables_agree_with_the_listed_game():
    game = nb.SpiderAndFly(catch=0)
    start = game.position([[24, 28], [25, 30]], player=1).after((2, True))
    listed, tabled = nb.exact(start), finish(random_play.follow_job(start, game))
    assert list(tabled.endings.wins) == close(list(listed.win_chances))
    assert tabled.length(by_round=False)[9] == close(listed.turns[9])
    assert tabled.length(by_round=True).mean == close(listed.rounds.mean)


@pytest.mark.parametrize(
    ("start", "bots", "games"),
    [
        (nb.Shrek(characters=1).start(first=1), "sensible", 4_000),
        (nb.Ludo(tokens=1).position([[40], [44]]), None, 4_000),
        (nb.Ludo(3, tokens=2).position([[52, 55], [57, 53], [54, 56]], 2).after(1), None, 4_000),
        (Pig(goal=10).start(), None, 1_500),
    ],
)
def test_the_simulator_agrees(start, bots, games):
    assert_simulator_agrees(nb.exact(start, bots=bots), games, bots)


def test_an_endgame_in_fractions():
    true = nb.exact(nb.Ludo(tokens=1, extra_roll=False).position([[56], [55]]), fractions=True)
    assert true.win_chances == (Fraction(6, 11), Fraction(5, 11))
    assert (true.turns.mean, true.rounds.mean) == (6, Fraction(36, 11))
    assert true.turns[3] == Fraction(25, 216)
    assert true.turns[3001] == close((5 / 6) ** 3000 / 6)


def test_peg_solitaire_on_the_triangle():
    @cache
    def left(state):
        ends = Counter({state.pegs: Fraction(1)} if state.is_over else {})
        for move in state.moves:
            ends.update({n: p / len(state.moves) for n, p in left(state.after(move)).items()})
        return ends

    game = nb.PegSolitaire(board="triangle")
    true = nb.exact(game)
    assert dict(true.pegs_left.items()) == left(game.start())
    assert true.win_chances[0] == left(game.start())[1] == 1 - true.loss_chance
    assert true.turns.mean == 14 - true.pegs_left.mean and true.draw_chance == 0


def test_peg_counts_take_over_from_the_listed_game():
    state = nb.PegSolitaire().position(
        ["c1", "d1", "c2", "d2", "a3", "b3", "c3", "e3", "d5", "e5", "e6"]
    )
    after = [nb.exact(state.after(move)).pegs_left.mean for move in state.moves]
    assert nb.exact(state).pegs_left.mean == close(float(sum(after) / len(after)))


def test_a_game_that_may_never_end_says_so():
    true = nb.exact(Dawdle(), bots=steady(lambda state: "wait"), fractions=True)
    assert true.win_chances[0] == true.unfinished_chance == Fraction(1, 2)
    assert (true.turns.mean, true.turns[2]) == (2, Fraction(1, 4))
    assert "may never end" in str(true)
    assert nb.exact(Dawdle()).loss_chance == close(0.5)
    never = nb.exact(Dawdle().position(stuck=True), bots=steady(lambda state: "wait"))
    assert never.unfinished_chance == 1 and "never ends" in never._repr_html_()
    with pytest.raises(ValueError, match="never ends"):
        _ = never.turns


def test_independent_players_of_a_users_game_are_studied_one_by_one():
    start = Sprint(3).position([2, 1, 0], player=1)
    quick, whole = nb.exact(start), nb.exact(start, fractions=True)
    assert list(quick.win_chances) == close([float(p) for p in whole.win_chances])
    assert quick.rounds.mean == close(float(whole.rounds.mean))
    assert 0 < nb.exact(Sprint(6, goal=60)).win_chances[0] < 1e-20


def test_a_false_claim_of_independence_is_not_believed():
    class Shove(Sprint):
        def after_roll(self, now, roll):
            now.positions[1 - now.player] += roll == 2
            super().after_roll(now, roll)

    assert nb.exact(Shove()).win_chances == nb.exact(Shove(), fractions=True).win_chances


@pytest.mark.parametrize(
    "over",
    [
        nb.TicTacToe().position([[0, 1, 2], [3, 4]]),
        nb.SnakesAndLadders().position([100, 3]),
        nb.PegSolitaire().position(["d4"]),
    ],
)
def test_a_game_that_is_over(over):
    true = nb.exact(over)
    assert (true.win_chances[0], true.turns[0], true.rounds.mean) == (1, 1, 0)
    assert "100%" in true._repr_html_()


@pytest.mark.parametrize(
    "game", [nb.Ludo(), nb.Ludo(4), nb.Ludo(3, tokens=1), nb.Shrek(), nb.SpiderAndFly(3)]
)
def test_a_big_game_is_refused_before_it_is_listed(game):
    slices = []
    with pytest.raises(TooBig, match=r"nb\.simulate"):
        slices.extend(exact_job(game))
    assert len(slices) < 5


def test_results_can_be_pickled_and_mistakes_are_explained():
    true = nb.exact(Pig(goal=5))
    assert pickle.loads(pickle.dumps((true.turns.mean, true)))[1].turns[3] == true.turns[3]
    with pytest.raises(AttributeError, match="Did you mean 'win_chances'"):
        _ = true.win_chance
    with pytest.raises(TypeError, match="brackets"):
        nb.exact(nb.Ludo)
    with pytest.raises(ValueError, match="True or False"):
        nb.exact(Pig(), fractions="yes")
