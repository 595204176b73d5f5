"""The table, driven from Python and by the messages that its front end sends."""

import base64
import json
import math
import re
import sys
from functools import partial, reduce
from itertools import combinations

import ipywidgets
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nbgames as nb
from nbgames.bots.bot import Bot
from nbgames.files import saves
from nbgames.widgets.table.chooser import choices
from tests.games import DEFAULTS, GAMES
from tests.panels import act, alert, part, settle
from tests.pig import Pig

HOSTILE = "<img src=x onerror=alert(1)>\"'</script>&amp;"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def people(game):
    return [f"Player {seat}" for seat in range(game.players)]


def step(table):
    return table.roll() if table.state.chances else table.move(table.state.moves[-1])


def words(table, name):
    return re.sub(r"<[^>]*>", "", part(table, name))


def watch(table, most=5000):
    """Be the browser that paces the bots, until a person is needed."""
    for _ in range(most):
        settle(table)
        if part(table, "offer")["wait"] is None:
            return
        act(table, "advance")
    raise AssertionError("The table never came to rest.")


def upload(table, text):
    return act(
        table, "upload", {"name": "g.json", "data": base64.b64encode(text.encode()).decode()}
    )


@pytest.mark.parametrize("game", DEFAULTS, ids=repr)
def test_a_script_finishes_a_game_with_bots_in_their_seats(game):
    table = nb.play(game, seed=1)
    while not table.state.is_over:
        table.roll() if table.state.chances else table.move(table.state.moves[0])
    state = game.start()
    for action in table.history:
        state = state.after(action)
    assert state == table.state
    assert not part(table, "offer")["roll"] and not part(table, "offer")["moves"]
    with pytest.raises(nb.IllegalMove, match="over"):
        table.roll()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_legal_move_has_a_button_that_no_other_covers(game):
    table = nb.play(game, people(game), seed=5)
    while not table.state.is_over and len(table.history) < 150:
        offer = part(table, "offer")
        assert len(offer["moves"]) == len(table.state.moves)
        assert len({row[0] for row in offer["moves"]}) == len(offer["moves"])
        spots = [row[6] for row in offer["moves"] if row[6:7] and row[6]]
        for one, other in combinations([*spots, *offer["handles"].values()], 2):
            assert math.dist(one[:2], other[:2]) >= one[3] + other[3] - 1.5  # For rounding.
        if moves := table.state.moves:
            index = len(table.history) * 7 % len(moves)
            act(table, "move", index)
            assert table.history[-1] == moves[index]
        else:
            table.roll()


def test_no_two_of_a_pieces_buttons_read_alike():
    state = nb.Shrek(3).position([[0, 7, 45, 45], [3, 8, 0, 0], [5, 0, 0, 0]]).after("shrek")
    offer = part(nb.play(state, ["A", "B", "C"]), "offer")
    shorts = [offer["words"][row[3]] for row in offer["moves"]]
    assert shorts == ["No move" if m.declines else f"To {m.end}" for m in state.moves]


def test_it_is_an_ipywidget_whose_state_can_be_observed_but_not_set():
    table, seen = nb.play(nb.TicTacToe(), ["Ada", "Bob"]), []
    assert ipywidgets.HBox([table]).children == (table,)
    table.observe(lambda change: seen.append(change.new), "state")
    table.move(4)
    act(table, "move", 0)
    table.undo()
    centre = nb.TicTacToe().start().after(4)
    assert seen == [centre, centre.after(0), centre]
    with pytest.raises(Exception, match="read-only"):
        table.state = centre


def test_an_observer_may_answer_a_move():
    table = nb.play(nb.TicTacToe(), ["Ada", "Bob"])
    table.observe(lambda c: c.new.player == 1 and table.move(c.new.moves[0]), "state")
    act(table, "move", 4)
    assert table.history == (4, 0) and table.state == nb.TicTacToe().start().after(4).after(0)


def test_move_with_no_argument_asks_the_bot():
    table = nb.play(nb.TicTacToe(), [lambda state: 8, "Ada"])
    assert table.move() == 8
    with pytest.raises(nb.IllegalMove, match="A person"):
        table.move()


def test_undo_brings_the_same_roll_and_a_seed_the_same_game():
    tables = [nb.play(nb.SnakesAndLadders(), ["A", "B"], seed=9) for _ in range(2)]
    for _ in range(12):
        rolled = tables[0].roll()
        tables[0].undo()
        assert tables[0].roll() == rolled == tables[1].roll()


def test_undo_goes_back_past_the_bots_and_redo_returns():
    table = nb.play(nb.TicTacToe(), seed=1)
    act(table, "move", 4)
    watch(table)
    played = table.history
    table.undo()
    assert (len(played), table.history) == (2, ())
    table.redo()
    assert table.history == played


def test_a_stale_click_changes_nothing_but_a_redraw_does_not_make_it_stale():
    table = nb.play(nb.SnakesAndLadders(), ["A", "B"])
    stamp = {"serial": part(table, "scene")["serial"], "revision": table._revision}
    act(table, "pane", "rules")
    assert act(table, "roll", **stamp)["ok"]
    assert not act(table, "roll", **stamp)["ok"]
    assert len(table.history) == 1


def test_nobody_can_click_for_a_bot():
    table = nb.play(nb.TicTacToe(), ["random", "Ada"])
    act(table, "move", 0)
    dice = nb.play(nb.Ludo(), ["random", "Ada"])
    act(dice, "roll")
    act(dice, "real", "5")
    assert table.history == dice.history == ()


JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=4) | st.integers(9, 10**30),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["seat", "kind", "name", "x", "data"]), inner, max_size=3)
    ),
    max_leaves=4,
)


@given(JUNK)
def test_malformed_messages_change_nothing(junk):
    table = nb.play(nb.TicTacToe(), ["Ada", "Bob"])
    table.move(4)
    for name in ("move", "roll", "real", "typed", "seat", "upload", "chart", "choose", "advance"):
        act(table, name, junk)
        assert "did not work" not in alert(table)
    table._receive(table, junk)
    assert table.history == (4,) and "Bob to" in words(table, "status")


def broken(state):
    raise ZeroDivisionError("oops")


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (broken, "ZeroDivisionError: oops"),
        (lambda state: 99, "chose 99"),
        (lambda state: None, "returned nothing"),
        (lambda state: __import__("sys").exit(), "SystemExit"),
    ],
)
def test_a_failing_bot_is_reported_and_a_person_may_move_for_it(bot, message):
    table = nb.play(nb.TicTacToe(), [bot, "Ada"])
    watch(table)
    assert message in alert(table) and table.history == ()
    act(table, "move", 3)
    assert table.history == (3,) and alert(table) == ""


def test_rules_that_fail_leave_the_table_as_it_was():
    class Faulty(Pig):
        def moves(self, now):
            raise KeyError("pot")

    table = nb.play(Faulty(), real_dice=True)
    act(table, "typed", {"outcome": "5"})
    assert "pot" in alert(table) and table.history == ()


def test_a_slow_bot_thinks_in_slices_and_undo_stops_it(monkeypatch):
    class Slow(Bot):
        name = "slow"

        def choose_job(self, state, stream):
            yield from range(5)
            return state.moves[0]

    monkeypatch.setattr("nbgames.widgets.table.model._SLICE_SECONDS", -1)
    table = nb.play(nb.TicTacToe(), ["Ada", Slow()])
    table.move(4)
    act(table, "advance")
    assert "thinking" in words(table, "status") and table.history == (4,)
    table.undo()
    watch(table)
    assert table.history == ()
    table.move(4)
    watch(table)
    assert table.history == (4, 0)


def test_computers_can_be_paused_stepped_and_watched_to_the_end():
    table = nb.play(nb.TicTacToe(), ["random", "random"], seed=2)
    act(table, "run", "pause")
    act(table, "advance")
    assert table.history == () and "Paused" in words(table, "status")
    act(table, "step")
    watch(table)
    assert len(table.history) == 1
    act(table, "run")
    watch(table)
    assert table.state.is_over


def test_an_error_stays_while_the_bots_play_on():
    table = nb.play(nb.Ludo(), ["random", "random"])
    upload(table, "{")
    act(table, "advance")
    assert "g.json" in alert(table) and len(table.history) == 1


def test_a_single_move_plays_itself_only_when_asked():
    start = nb.Ludo(tokens=1).position([[5], [0]]).after(2)
    for auto_move in (False, True):
        table = nb.play(start, ["A", "B"], auto_move=auto_move)
        watch(table)
        assert len(table.history) == auto_move


def test_the_spider_spins_by_itself_unless_the_dice_are_real():
    start = nb.SpiderAndFly().position([[4, 0], [0, 0]], spinning=True)
    table, real = nb.play(start, ["A", "B"]), nb.play(start, ["A", "B"], real_dice=True)
    watch(table)
    watch(real)
    assert (len(table.history), real.history) == (1, ())
    act(real, "typed", {"outcome": "4"})
    assert real.state.positions == ((0, 0), (0, 0))


@pytest.mark.parametrize(
    ("game", "typed", "outcome"),
    [
        (nb.Ludo(), " 6 ", 6),
        (nb.Ludo(), "7", None),
        (nb.Ludo(), "", None),
        (nb.Ludo(), "1 2", None),
        (nb.Shrek(), "Rumpel", "rumpel"),
        (nb.Shrek(), "s", "shrek"),
        (nb.SpiderAndFly(), "3", (3, False)),
        (nb.SpiderAndFly(), "3s", (3, True)),
        (nb.SpiderAndFly(), "3 + Spider", (3, True)),
        (nb.SpiderAndFly(), "3, no spider", (3, False)),
        (nb.SpiderAndFly(), "spider", None),
    ],
)
def test_real_dice_are_typed_as_people_would(game, typed, outcome):
    table = nb.play(game, real_dice=True)
    act(table, "typed", {"outcome": typed})
    assert table.history == (() if outcome is None else (outcome,))
    assert ("can come up" in alert(table)) == (outcome is None)


def test_the_roll_off_is_told_and_its_winner_starts():
    tables = [nb.play(nb.Ludo(), ["A", "B"], seed=seed, roll_off=True) for seed in range(8)]
    for table in tables:
        throws = re.findall(r"A (\d), B (\d)", words(table, "status"))[-1]
        assert table.state.player == (throws[1] > throws[0])
    assert {table.state.player for table in tables} == {0, 1}


def test_seats_change_between_person_and_computer_and_an_own_bot_can_return():
    table = nb.play(nb.TicTacToe(), [lambda state: state.moves[-1], "random"])
    act(table, "seat", {"seat": "0", "kind": "person", "name": "random"})
    watch(table)
    assert table.history == () and "random to" in words(table, "status")
    act(table, "seat", {"seat": "0", "kind": "own"})
    act(table, "seat", {"seat": "1", "kind": "person"})
    watch(table)
    assert table.history == (8,)


def test_names_are_text_and_never_alike(tmp_path):
    table = nb.play(nb.TicTacToe(), [HOSTILE, HOSTILE])
    table.move(0)
    act(table, "pane", "setup")
    act(table, "describe")
    table.export("game.html")
    shown = [part(table, name) for name in ("players", "status", "pane", "voice")]
    page = (tmp_path / "game.html").read_text("utf-8")
    assert all("<img" not in markup and "&lt;img" in markup for markup in shown)
    assert "(X)" in shown[0] and "(O)" in shown[0]
    assert "<img" not in page and page.count("</script>") == 2


def test_a_new_game_can_be_taken_back():
    table = nb.play(nb.Ludo(), ["A", "B"], seed=1)
    table.roll()
    played = table.history
    act(table, "again")
    assert table.history == () and "last game" in words(table, "notices")
    act(table, "previous")
    assert table.history == played


def test_a_saved_game_goes_on_as_it_would_have():
    table = nb.play(nb.Shrek(characters=1), ["Ada", "random"], seed=4)
    for _ in range(7):
        step(table)
    table.save("game.json")
    loaded, uploaded = nb.load("game.json"), nb.play(nb.Ludo())
    upload(uploaded, act(table, "download")["download"]["text"])
    for _ in range(6):
        assert step(table) == step(loaded) == step(uploaded)


def test_an_upload_uses_the_tables_own_game_and_bot_and_a_bad_one_loses_nothing():
    def bold(state):
        return "roll"

    first, second = (nb.play(Pig(), ["Ada", bold], seed=3) for _ in range(2))
    first.roll()
    text = act(first, "download")["download"]["text"]
    assert upload(second, text)["ok"] and second.history == first.history
    assert not upload(second, text[:-20])["ok"] and second.history == first.history


def whole_log(table):
    return [text for _, text in act(table, "log", len(table.history))["log"]["lines"]]


def test_changing_a_seat_keeps_the_old_lines_and_the_persons_name():
    table = nb.play(nb.SnakesAndLadders(), ["Ada", "Bob"], seed=1)
    for _ in range(6):
        table.roll()
    before = whole_log(table)
    act(table, "seat", {"seat": "0", "kind": "random", "name": "Ada"})
    act(table, "seat", {"seat": "0", "kind": "sensible"})
    act(table, "seat", {"seat": "1", "kind": "person", "name": "Cy"})
    assert "Bob rolled" in words(table, "status")
    table.roll(), table.roll()
    table.save("game.json")
    for again in (table, nb.load("game.json")):
        act(again, "seat", {"seat": "0", "kind": "person"})
        again.roll()
        log = whole_log(again)
        assert log[:6] == before
        assert [line.split()[0] for line in log[4:]] == ["Ada", "Bob", "Red", "Cy", "Ada"]


def traced(call, at_line):
    """Make a call, and give `at_line` each line that changes a table or tells of the change."""

    def trace(frame, event, _):
        code = frame.f_code
        if event == "line":
            at_line((code.co_filename, frame.f_lineno))
        files = r"gameplay.match|table.(model|widget)|base.panel|ipywidgets|contextlib"
        return trace if re.search(files, code.co_filename) or "publish" in code.co_name else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(before)


@pytest.mark.parametrize("name", ["roll", "move", "undo", "redo"])
def test_an_interrupt_at_any_line_leaves_one_game(name):
    start = nb.Ludo(tokens=1).position([[5], [9]])
    table, seen = nb.play(start, ["A", "B"], seed=2), []
    table.observe(lambda change: seen.append(change.new), "state")
    model = table._model

    def prepared():
        with table._changing():
            model.go_to(0)
            for outcome in (1, None, 2, None):
                match = model.match
                model.played(match.roll(outcome) if outcome else match.move(match.state.moves[0]))
            model.go_to({"roll": 2, "move": 3, "undo": 4, "redo": 3}[name])
        return partial(table.move, table.state.moves[0]) if name == "move" else getattr(table, name)

    def interrupt(target, line):
        if line == target:
            raise KeyboardInterrupt

    lines, interrupts = [], []  # A notebook holds on to each, and so to its half-run generators.
    traced(prepared(), lines.append)
    for line in dict.fromkeys(lines):
        call = prepared()
        was, serial = table.history, part(table, "scene")["serial"]
        try:
            traced(call, partial(interrupt, line))
        except KeyboardInterrupt as caught:
            interrupts.append(caught)
        assert table.state == reduce(nb.State.after, table.history, start) == seen[-1], line
        assert table.history == was or part(table, "scene")["serial"] > serial
        assert part(table, "log")["first"] + len(part(table, "log")["lines"]) == len(table.history)
        assert not table._holding_sync
        assert saves.parse_match("", saves.match_text(model.match)).history == table.history
    assert len(interrupts) > 100


def test_a_replay_waits_at_the_start_and_retraces_the_game():
    played = nb.simulate(nb.SpiderAndFly(), 1, seed=3)[0]
    history, table = played.history, played.replay()
    watch(table)
    assert table.history == ()
    act(table, "seek", 20)
    act(table, "step")
    assert table.history == history[:21]
    act(table, "run")
    watch(table)
    assert table.history == history


def test_an_export_holds_every_step_and_leaves_the_table_alone(tmp_path):
    table = nb.play(nb.TicTacToe(), ["Ada", "Bob"])
    for cell in (0, 3, 1, 4, 2):
        table.move(cell)
    table.undo()
    table.export(tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text("utf-8")
    frames = json.loads(re.search(r'id="film">(.*?)</script>', page)[1])["frames"]
    assert [frame["pieces"]["rows"].count("|") // 4 for frame in frames] == [0, 1, 2, 3, 4, 5]
    assert "Ada wins" in frames[-1]["status"] and len(table.history) == 4


@pytest.mark.parametrize("choice", choices())
def test_the_chooser_opens_each_game(choice):
    table = nb.play(seed=1)
    assert table.state is None and f'data-value="{choice}"' in part(table, "chooser")
    act(table, "players", "3")
    act(table, "choose", choice)
    game = table.state.game
    assert game._id == choice.split()[0] and game.players == min(3, game._seats[-1])
    assert bool(game._unusual().keys() - {"players"}) == choice.endswith("short")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nb.play(nb.Ludo), "brackets"),
        (lambda: nb.play("ludo"), "needs a game"),
        (lambda: nb.play(nb.Ludo(), ["A", "B", "C"]), "players=3"),
        (lambda: nb.play(nb.Ludo(), ["A", "sensibel"]), "Did you mean 'sensible'"),
        (lambda: nb.play(nb.Ludo(), speed="quick"), "'fast'"),
        (lambda: nb.play(nb.Ludo(), odds="no"), "True or False"),
        (lambda: nb.play(seats=["Ada"]), "need a game"),
        (lambda: nb.play().roll(), "Choose a game"),
        (lambda: nb.play(nb.Ludo()).export(3), "game.html"),
    ],
)
def test_bad_arguments_say_what_is_allowed(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_without_a_kernel_it_shows_the_position():
    bundle, _ = nb.play(nb.Ludo(), ["Ada", "Bob"])._repr_mimebundle_()
    assert "Ada to roll" in bundle["text/plain"] and bundle["image/svg+xml"].startswith("<svg")
