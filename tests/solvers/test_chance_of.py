import random
from fractions import Fraction

import pytest

import nbgames as nb
from nbgames.solvers.base.limits import TooBig, finish
from nbgames.solvers.chance_of import chance_of_job
from nbgames.solvers.games.ludo.yard import check_yard_job
from tests.pig import Pig
from tests.solvers.test_exact_snakes import random_start


@pytest.mark.parametrize("players", [2, 3, 4])
def test_out_of_the_yard_within_three_rolls(players):
    chance = nb.chance_of(nb.Ludo(players), "out", rolls=3)
    assert isinstance(chance, nb.Chance) and chance == 1 - Fraction(5, 6) ** 3


def test_a_blockade_on_the_start_square_is_not_overlooked():
    near = nb.Ludo(tokens=2).position([[0, 0], [27, 25]])  # Seat 1's 27 is seat 0's start.
    assert not finish(check_yard_job(near, 2))
    by_hand = nb.chance_of(near, lambda state: any(state.positions[0]), rolls=2)
    assert nb.chance_of(near, "out", rolls=2) == by_hand < Fraction(11, 36)
    assert nb.chance_of(near, "out", rolls=9, others_play=False) == 1 - Fraction(5, 6) ** 9


def test_captured_before_my_next_turn():
    game = nb.Ludo(tokens=1)
    three_behind, eight_behind = (game.position([[30], [at]], player=1) for at in (1, 48))
    assert nb.chance_of(three_behind, "captured", seat=0) == Fraction(1, 6)
    assert nb.chance_of(three_behind, "captures") == Fraction(1, 6)
    assert nb.chance_of(eight_behind, "captured", seat=0) == 0  # It turns off for home.
    assert nb.chance_of(game.position([[35], [1]], 1), "captured", seat=0) == Fraction(1, 36)


def test_the_spider_catches_this_fly():
    state = nb.SpiderAndFly(catch=0.5).position([[8, 5], [0, 0]], player=1)
    assert nb.chance_of(state, "caught", seat=0, piece=0) == Fraction(1, 3) / 8 / 2
    assert nb.chance_of(state, "caught", seat=0, piece=1) == 0
    # The spin belongs to the roll: a 4 with the spider, which then stops there.
    assert nb.chance_of(nb.SpiderAndFly(1), "captured", rolls=1) == Fraction(1, 6 * 3 * 8)


def test_squares_snakes_and_ladders():
    game = nb.SnakesAndLadders()
    assert nb.chance_of(game, "ladder") == Fraction(1, 3)
    assert nb.chance_of(game, 4) == nb.chance_of(game, 14) == Fraction(1, 6)
    assert nb.chance_of(game.position([97, 0]), "snake") == Fraction(1, 3)
    alone = nb.SnakesAndLadders(1)
    assert nb.chance_of(alone, "wins", turns=7) == nb.exact(alone, fractions=True).turns[7]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("horizon", ["rolls", "turns"])
def test_following_one_piece_gives_what_following_all_does(seed, horizon):
    start = random_start(seed, 10, most_players=3)
    seat = seed % start.game.players
    options = {"seat": seat, horizon: 3}
    whole = nb.chance_of(start, lambda state: state.winner == seat, **options)
    assert nb.chance_of(start, "wins", **options) == whole


def test_a_turn_that_can_go_on_for_ever():
    game = nb.SnakesAndLadders(1, squares=8, finish="stay", extra_roll=True)
    assert nb.chance_of(game.position([7]), "wins") == Fraction(1, 5)


def test_a_users_game_and_bots():
    def bold(state):
        return "roll"

    bold.chances = lambda state: {"roll": 1}
    assert nb.chance_of(Pig(goal=3), "wins", rolls=1) == Fraction(4, 6)
    assert nb.chance_of(Pig(goal=3), "wins", turns=1, bots=bold) == Fraction(4, 6) + Fraction(5, 36)
    game = nb.TicTacToe()
    results = [nb.chance_of(game, word, turns=5) for word in ("wins", "loses", "draw")]
    assert results == [Fraction(737, 1260), Fraction(121, 420), Fraction(8, 63)]


def test_the_job_is_sliced_and_stops_at_its_limit():
    state = nb.Ludo(4).position([[5, 9, 20, 31], [2, 3, 9, 20], [1, 2, 4, 30], [3, 4, 6, 7]])
    slices = []
    with pytest.raises(TooBig, match=r"nb\.simulate"):
        slices.extend(chance_of_job(state, "captured", limit=10_000))
    assert len(slices) >= 9


@pytest.mark.parametrize(
    ("event", "options", "words"),
    [
        ("capturd", {}, "Did you mean 'captured'"),
        ("snake", {}, "In Ludo, the event can be"),
        (True, {}, "lambda state"),
        (58, {}, "from 0 to 57"),
        (lambda state: None, {}, "return"),
        ("out", {"rolls": 1, "turns": 1}, "not with both"),
        ("out", {"rolls": 0}, "from 1 to"),
        ("out", {"seat": 2}, "Seats count from 0"),
        ("out", {"piece": 4}, "Pieces count from 0"),
        ("wins", {"piece": 0}, "piece= goes with"),
        ("out", {"seat": 1, "others_play": False}, "must be seat 1's turn"),
        (nb.Ludo(), {}, "game comes first"),
    ],
)
def test_mistakes_are_explained(event, options, words):
    with pytest.raises((TypeError, ValueError)) as refusal:
        nb.chance_of(nb.Ludo(), event, **options)
    assert words in str(refusal.value)


def followed_one_by_one(state, seat, piece, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            "nbgames.solvers.games.ludo.capture_risk.capture_risk", lambda *question: None
        )
        return nb.chance_of(state, "captured", seat=seat, piece=piece)


@pytest.mark.parametrize(
    ("game", "turns"),
    [
        (nb.Ludo(3, tokens=1), 3),
        (nb.Ludo(3, tokens=2), 2),
        (nb.Ludo(4, tokens=3, safe_squares=True), 2),
        (nb.Ludo(3, tokens=2, blockades=False), 2),
        (nb.Ludo(4, extra_roll=False), 3),
        (nb.Ludo(3, tokens=2, extra_roll=False), 3),
    ],
)
def test_a_round_of_ludo_agrees_with_following_every_case(game, turns, monkeypatch):
    luck, state, risks = random.Random(3), game.start(), set()
    for step in range(800):
        state = state.after(luck.choice(state.moves or list(state.chances)))
        state = game.start() if state.is_over else state
        if step % 100 == 99:
            seat, piece = (state.player + turns) % game.players, luck.choice([None, None, 0])
            risks.add(risk := nb.chance_of(state, "captured", seat=seat, piece=piece))
            assert risk == followed_one_by_one(state, seat, piece, monkeypatch)
    assert any(risks)


@pytest.mark.parametrize(
    ("game", "rows", "player"),
    [
        (nb.Ludo(3, tokens=2), [[29, 31], [12, 15], [1, 1]], 1),  # Blockades come and go.
        (nb.Ludo(3, tokens=2, extra_roll=False), [[29, 31], [12, 15], [1, 4]], 0),
        (nb.Ludo(3, tokens=2), [[33, 47], [12, 52], [1, 54]], 1),  # Bonuses reach further.
    ],
)
def test_a_crowded_round_of_ludo(game, rows, player, monkeypatch):
    state = game.position(rows, player)
    risk = nb.chance_of(state, "captured", seat=0)
    assert 0 < risk == followed_one_by_one(state, 0, None, monkeypatch)


def test_a_round_in_the_middle_of_ludo_for_four():
    rows = [[0, 4, 10, 57], [57, 15, 0, 0], [1, 21, 0, 57], [51, 2, 0, 0]]
    state = nb.Ludo(4).position(rows)
    by_roll = (nb.chance_of(state.after(roll), "captured") for roll in range(1, 7))
    assert 0 < nb.chance_of(state, "captured") == sum(by_roll) / 6 < 1
