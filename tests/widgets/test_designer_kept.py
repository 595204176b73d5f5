import json
from pathlib import Path

import nbgames as nb
from nbgames.drawing.boards.snakes_grid import Grid
from tests.panels import part

RECORD = Path(__file__).parents[1] / "fixtures" / "kept" / "v1-designer.json"


def make():
    return nb.Designer(challenge="longer-ladder")


def drag(kernel, designer, start, end):
    for phase, square in (("start", start), ("move", end), ("end", end)):
        x, y = Grid.of(100).stand(square)
        kernel.send(designer, "design_drag", {"phase": phase, "x": x, "y": y})


def work(kernel):
    designer = kernel.run(make)
    drag(kernel, designer, 79, 81)
    for act, value in [
        ("design_target", "12.5"),
        ("design_squares", "30"),
        ("design_faces", "1 1 2 6"),
        ("design_players", "3"),
        ("design_undo", None),
        ("design_mode", "play"),
        ("roll", None),
    ]:
        kernel.send(designer, act, value)
    return designer


def assert_is_back(kernel, designer):
    die = nb.Die([1, 1, 2, 6])
    assert designer.game == nb.SnakesAndLadders(squares=30, jumps={4: 14, 16: 6}, die=die)
    assert designer.state.game == designer.game and designer.state.positions[0] > 0
    kernel.send(designer, "design_redo")
    assert designer.game.players == 3 and 'value="12.5"' in part(designer, "challenge")
    kernel.send(designer, "design_squares", "100")
    assert len(designer.jumps) == 20
    kernel.send(designer, "design_challenge", "longer-ladder")
    kernel.send(designer, "design_recall")
    assert designer.solved and designer.jumps[79] == 81


def test_a_drag_alone_is_kept_when_the_cell_is_run_again(kernel):
    drag(kernel, kernel.run(make), 79, 81)
    again = kernel.run(make)
    assert again.solved
    kernel.send(again, "design_undo")
    assert again.game == nb.SnakesAndLadders()
    assert not make().solved


def test_all_the_work_is_offered_back_by_the_next_kernel(kernel):
    state = work(kernel).state
    kernel.restart()
    again = kernel.run(make)
    assert again.game == nb.SnakesAndLadders()
    (offer,) = kernel.offers(again)
    assert "a board design (30 squares, 1 ladder and 1 snake; 1 challenge met)" in offer
    kernel.press(again, "Take up")
    assert again.state == state
    assert_is_back(kernel, again)


def test_a_board_that_cannot_be_played_is_kept_too(kernel):
    designer = kernel.run(nb.Designer)
    kernel.send(designer, "design_faces", "0")
    kernel.send(designer, "design_die", "Two dice, added")
    kernel.send(designer, "design_finish", "stay")
    assert "cannot be played" in part(kernel.run(nb.Designer), "figures")


def test_another_board_gets_none_of_it_and_looking_keeps_nothing(kernel):
    kernel.send(kernel.run(make), "design_detail", "rules")
    assert not list(kernel.kept.glob("*.json"))
    work(kernel)
    assert kernel.run(lambda: nb.Designer(nb.SnakesAndLadders(squares=36))).jumps == {}


def test_the_first_kept_format_still_opens(kernel):
    designer, record = kernel.run(make), json.loads(RECORD.read_text("utf-8"))
    assert designer._keeping.place.subject == record["place"]["subject"]
    with designer._changing():
        designer._restore(record["snapshot"])
    assert_is_back(kernel, designer)
