import pytest

import nbgames as nb
from nbgames.gameplay.match import Match
from tests.games import DEFAULTS


def played(match, steps=10**5):
    for _ in range(steps):
        if match.state.is_over:
            break
        if match.state.moves and not match.player.bot:
            match.move(match.state.moves[0])
        else:
            match.advance()
    return match


def rolls(match):
    return [step.action for step in match.steps if step.before.chances]


@pytest.mark.parametrize("game", DEFAULTS, ids=repr)
def test_the_same_seed_gives_the_same_game(game):
    seats = ["random"] * game.players
    one, same, other = (played(Match(game.start(), seats, seed)) for seed in (5, 5, 6))
    assert one.history == same.history != other.history


def test_with_no_seats_a_person_plays_sensible_bots():
    players = Match(nb.Ludo(3).start()).players
    assert [p.bot and p.name for p in players] == [None, "sensible", "sensible"]


def test_changing_a_bot_leaves_the_dice_alone():
    one, other = (
        rolls(played(Match(nb.Ludo().start(), ["random", bot], 3), 150))
        for bot in ("random", "sensible")
    )
    assert one[:70] == other[:70]


def test_undo_goes_back_to_the_person_and_the_same_roll_comes_again():
    match = played(Match(nb.SnakesAndLadders(3).start(), seed=2), 6)
    history = match.history
    assert match.undo() and match.at == 3
    assert played(match, 3).history == history
    match.go_to(0)
    assert not match.undo()
    assert match.redo() and match.at == 3
    assert match.redo() and not match.redo()


def test_undo_is_one_step_when_only_bots_play():
    match = played(Match(nb.Ludo().start(), ["random", "random"], 1), 9)
    assert match.undo() and match.at == 8


def test_undo_passes_over_the_spin_and_if_asked_over_a_forced_move():
    match = Match(nb.SpiderAndFly(1).position([[5, 33]]))
    match.roll((1, True))
    played(match, 2)
    assert match.undo() and match.at == 1
    assert match.redo() and match.undo(skip_forced=True) and match.at == 0


def test_another_move_after_undo_drops_the_old_future():
    match = played(Match(nb.TicTacToe().start(), ["Ada", "Bo"]), 3)
    match.undo()
    match.undo()
    match.move(8)
    assert (match.history, match.redo()) == ((0, 8), False)


def test_real_dice_leave_the_seeded_dice_alone():
    plain, mixed = (Match(nb.SnakesAndLadders().start(), seed=4) for _ in range(2))
    mixed.roll(2)
    assert played(mixed, 5).history[1:] == played(plain, 5).history


def test_what_is_refused_changes_nothing():
    match = Match(nb.Ludo().start(), ["Ada", lambda state: "nonsense"], 1)
    for wrong in (lambda: match.move(6), lambda: match.roll(7)):
        with pytest.raises(nb.IllegalMove):
            wrong()
    match.roll(1)
    match.roll(6)
    before = list(match.moments)
    for wrong in (match.roll, match.advance):
        with pytest.raises(ValueError):
            wrong()
    assert match.moments == before


def test_a_finished_game_cannot_be_rolled():
    with pytest.raises(nb.IllegalMove, match="over"):
        played(Match(nb.SnakesAndLadders().start(), seed=1)).roll()


def test_a_new_game_has_new_dice():
    first = Match(nb.SnakesAndLadders().start(), seed=1)
    assert played(first.again()).history != played(first).history


@pytest.mark.parametrize("game", [nb.Ludo(4), nb.Shrek(4)], ids=repr)
def test_in_a_roll_off_the_highest_starts_ties_roll_again_and_pictures_are_lowest(game):
    rounds = []
    for seed in range(40):
        match = Match(game.start(), seed=seed)
        match.hold_roll_off()
        seats = [0, 1, 2, 3]
        for throws in match.roll_off:
            assert list(throws) == seats
            worth = {seat: 0 if isinstance(t, str) else t for seat, t in throws.items()}
            seats = [seat for seat in seats if worth[seat] == max(worth.values())]
        assert seats == [match.state.player]
        rounds.append(len(match.roll_off))
    assert max(rounds) > 1
    with pytest.raises(ValueError, match="before the first turn"):
        played(match, 1).hold_roll_off()


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        (["Ada", "Bo", "Cy"], "for 2 players, but there are 3 seats.*players=3"),
        ("random", "1 seat"),
        (["Ada", "sensable"], "Did you mean 'sensible'"),
        (["Ada", "radnom"], "Did you mean 'random'"),
        (["Ada", "Expert"], "Did you mean 'expert'"),
        (["Ada", "perfect"], "too big to solve.*'expert'"),
        (["Ada", 3], "person's name"),
        (["Ada", "x" * 500], "up to 100"),
        (2, "must be a list"),
    ],
)
def test_bad_seats_say_what_is_allowed(seats, words):
    with pytest.raises(ValueError, match=words):
        Match(nb.Ludo().start(), seats)


@pytest.mark.parametrize("name", ["Ransom", "Brandon", "randy", "Rupert", "<b>Zoë</b>"])
def test_names_that_are_a_little_like_a_bots_are_people(name):
    assert Match(nb.Ludo().start(), [name, "random"]).players[0][:2] == (name, None)


def test_a_person_who_is_called_computer_is_queried():
    with pytest.warns(UserWarning, match="person's name. For the computer, use 'random'") as heard:
        match = Match(nb.Ludo().start(), ["Ai", "Computer"])
    assert len(heard) == 1 and match.players[1].bot is None
