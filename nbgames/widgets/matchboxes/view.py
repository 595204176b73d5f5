"""The parts of `nb.Matchboxes`."""

from typing import Final

from markupsafe import Markup

from nbgames._checks import counted
from nbgames.bots.matchbox_machine import RESULTS, Bout, Machine, label_of, turn_of
from nbgames.drawing.boards import board_for
from nbgames.drawing.charts.lines import Line, line_chart
from nbgames.drawing.charts.tables import text_equivalent
from nbgames.drawing.markup import el, join, svg
from nbgames.drawing.matchbox_art import matchbox
from nbgames.drawing.palette import DATA, SOFT, THEORY
from nbgames.drawing.pictures import scene_markup
from nbgames.drawing.shapes import box
from nbgames.probability.wording import chance_text
from nbgames.widgets.base import controls
from nbgames.widgets.base.widths import at_both_widths

A_SHELF: Final = 8
TURNS: Final = ("1st", "2nd", "3rd", "4th")
_POINTS: Final = 50
_STYLES: Final = {"won": (DATA, False), "drawn": (SOFT, True), "lost": (THEORY, False)}


def score(machine: Machine) -> str:
    """All the games so far."""
    won, drawn, lost = map(machine.results.count, range(len(RESULTS)))
    return f"{counted(len(machine.results), 'game')}: {won:,} won, {drawn:,} drawn, {lost:,} lost"


def change(machine: Machine, result: str) -> str:
    """What a result does to each box that was opened."""
    beads = machine.rewards[result]
    if not beads:
        return "stays as it is"
    return f"{'gains' if beads > 0 else 'loses'} {counted(abs(beads), 'bead')}"


def slate(bout: Bout, *, playable: bool) -> Markup:
    """The board. All nine cells can hold the focus, so that a move never loses it."""
    state, board = bout.state, board_for(bout.state.game)
    scene = board.scene(state, bout.last)
    labels = {state.moves[choice.number]: choice.label for choice in scene.choices}
    cells = []
    for cell, mark in enumerate(state.cells):
        x, y = board.point(0, cell)
        free = playable and cell in labels
        cells.append(
            box(
                *(x - 57, y - 57, 114, 114, 14, "transparent"),
                role="button",
                tabindex=0,
                aria_label=labels[cell] if free else f"Cell {cell}: {mark or 'empty'}",
                aria_disabled=None if free else True,
                data_act="move",
                data_value=cell,
                data_move=cell if free else None,
            )
        )
    picture = el("g", scene_markup(board, scene), aria_hidden=True)
    return svg(
        board.width, board.height, "The board", picture, cells, role="group", data_arrows=True
    )


def trail(machine: Machine, bout: Bout) -> Markup:
    """The boxes that were opened in this game, as they were when each bead was drawn."""
    reward = machine.rewards[bout.result] if bout.result else None
    boxes = []
    for state, beads, cell in bout.draws:
        odds = f"{beads[cell]:,} of {counted(sum(beads.values()), 'bead')}"
        badge = None if reward is None else el("b", f"{reward:+}".replace("-", "−"))
        boxes.append(
            el("figure", matchbox(state.cells, beads, cell), el("figcaption", odds, " ", badge))
        )
    rule = (
        "The machine takes one bead from the box for the position, and plays the ringed cell."
        f" That cell {change(machine, 'win')} after a win, {change(machine, 'draw')} after a"
        f" draw, and {change(machine, 'loss')} after a loss."
    )
    return join(
        el("h4", "Boxes opened in this game, in order"),
        el("div", boxes, class_="nbg-boxes") if boxes else None,
        el("p", rule, class_="nbg-note"),
    )


def shelves(machine: Machine, turn: int, page: int) -> Markup:
    """The boxes for one of the machine's turns, as they are now, the most used first."""
    uses = {label: count for label, count in machine.uses.items() if turn_of(label) == turn}
    if not turn and not machine.seat:
        uses.setdefault(label_of(machine.game.start())[0], 0)
    labels = sorted(uses, key=lambda label: (-uses[label], label))
    page = min(page, max(len(labels) - 1, 0) // A_SHELF)
    first, boxes = page * A_SHELF, []
    for label in labels[first : first + A_SHELF]:
        caption = el("figcaption", f"Opened {counted(uses[label], 'time')}")
        boxes.append(el("figure", matchbox(label[1], machine.player.inside(label)), caption))
    pager = controls.row(
        controls.button("Previous", "page", page - 1, enabled=page > 0),
        el("span", f"{first + 1} to {first + len(boxes)} of {len(labels)}"),
        controls.button("Next", "page", page + 1, enabled=first + A_SHELF < len(labels)),
    )
    note = (
        "A position shares its box with its turns and flips, and cells that come to the same"
        " share their beads. A box that runs empty is filled as new."
    )
    turns = {number: f"{name} move" for number, name in enumerate(TURNS)}
    return join(
        el("h4", "The boxes now"),
        controls.tabs("Boxes for the machine's", "turn", turns, turn),
        el("div", boxes, class_="nbg-boxes") if boxes else el("p", "None has been opened yet."),
        pager if len(labels) > A_SHELF else None,
        el("p", note, class_="nbg-note"),
    )


def shares(machine: Machine) -> tuple[int, dict[int, list[float]]]:
    """How many games are looked back on, and at some moments the share of each result in them."""
    results = machine.results
    window = max(20, len(results) // 200 * 20)
    step = -(-len(results) // _POINTS) or 1
    ends = [end for end in (*range(step, len(results), step), len(results)) if end]
    lately = {end: results[max(end - window, 0) : end] for end in ends}
    return window, {
        end: [games.count(kind) / len(games) for kind in range(len(RESULTS))]
        for end, games in lately.items()
    }


def chart(machine: Machine, width: float = 560, height: float = 290) -> Markup:
    """The learning curve."""
    window, points = shares(machine)
    lines = [
        Line([(end, share[kind]) for end, share in points.items()], name, *style, dot=True)
        for kind, (name, style) in enumerate(_STYLES.items())
    ]
    return line_chart(
        f"The machine's results as it learns. {score(machine)}.",
        lines,
        x_label="Games played",
        y_label=f"Share of the last {window:,} games",
        x_range=(0, max(len(machine.results), 10)),
        y_range=(0, 1),
        width=width,
        height=height,
    )


def curve(machine: Machine) -> Markup:
    """The learning curve, with its numbers."""
    window, points = shares(machine)
    rows = [
        [f"{end:,}", *(chance_text(p, places=0) for p in share)] for end, share in points.items()
    ]
    summary = "These results as a table"
    return join(
        el("h4", f"Its {score(machine)}" if rows else "It has not finished a game yet"),
        at_both_widths(lambda width, height: chart(machine, width, height), 600, 230),
        text_equivalent(
            summary,
            ["After game", f"Won, of the last {window:,}", "Drawn", "Lost"],
            rows[::-5][::-1],
        ),
    )


def first_box(machine: Machine) -> Markup:
    """A box that the machine might open first."""
    start = machine.game.start()
    state = start.after(4) if machine.seat else start
    return matchbox(state.cells, machine.player.beads(state), width=318, height=186)
