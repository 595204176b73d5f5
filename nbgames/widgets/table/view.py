"""The words and buttons beside the board."""

from collections.abc import Mapping, Sequence
from typing import Final

from markupsafe import Markup

from nbgames.drawing.markup import el, join
from nbgames.widgets.base.controls import button, checkbox, row, slider
from nbgames.widgets.table.model import TableModel
from nbgames.widgets.table.scene import roll_off_story

PANES: Final = {"log": "Log", "odds": "Odds", "rules": "Rules", "setup": "Set-up"}
_OPENING_STEPS: Final = 30


def icon(seat: int) -> Markup:
    """A seat's token, from the board's own artwork."""
    return el("svg", el("use", href=f"#nbg-seat{seat}"), class_="nbg-icon", aria_hidden=True)


def full_screen() -> Markup:
    label = "Full screen"
    return el("button", type="button", aria_label=label, title=label, data_fullscreen=True)


def head(title: str, *, odds: bool, chooser: bool) -> Markup:
    return join(
        el("h3", title),
        checkbox("Odds", "odds", odds),
        button("Games", "games") if chooser else None,
        button("New game", "again", data_once=True),
        full_screen(),
    )


def players(model: TableModel, chances: Sequence[tuple[float, str]] = ()) -> Markup:
    """A card for each seat. `chances` has each one's chance of winning, and that in words."""
    state, board, cards = model.state, model.board, []
    active = state.winner if state.is_over else state.player
    for seat, (name, player) in enumerate(zip(model.names, model.match.players, strict=True)):
        kind = f"{player.name} bot" if player.built_in else "your bot" if player.bot else ""
        standing = " · ".join(filter(None, (board.standing(state, seat), kind)))
        share, text = chances[seat] if chances else (0, "")
        cards.append(
            el(
                "li",
                icon(seat),
                el("b", name),
                el("small", standing),
                el("em", text, el("span", " to win", class_="nbg-unseen")) if text else None,
                style=f"--seat:{model.seats[seat].colour}" + f";--share:{share:.0%}" * bool(text),
                aria_current=True if seat == active else None,
            )
        )
    return el("ul", cards, aria_label="Players")


def status(model: TableModel) -> Markup:
    """What just happened, and whose turn it is."""
    match, board, names = model.match, model.board, model.names
    state, step = match.state, model.tally.step
    story = "A new game." if state == state.game.start(state.player) else "A game under way."
    story = roll_off_story(model) if match.roll_off else story
    prompt = board.prompt(state, names)
    if model.thinking:
        prompt = f"{names[state.player]} is thinking…"
    elif names[state.player] == "You" and prompt.startswith("You to "):
        prompt = "Your turn" + prompt.removeprefix("You")
    elif not model.is_running and model.acts_alone and not model.is_persons_turn:
        prompt += " Paused."
    seat = state.winner if state.is_over else state.player
    return el(
        "div",
        el("p", board.tell(step, names) if step else story, " "),
        el("strong", None if seat is None else icon(seat), el("span", prompt)),
        # A new id makes a new element, which a screen reader speaks even if the words repeat.
        id=f"told{model.serial}",
        class_="nbg-ended" if state.is_over else None,
        style=None if seat is None else f"--seat:{model.seats[seat].colour}",
    )


def timeline(*, running: bool, enabled: Mapping[str, bool], undo: str = "Undo") -> Markup:
    """The buttons that go through the game. `enabled` says which there are, and which work."""
    names = {"undo": undo, "redo": "Redo", "run": "Pause" if running else "Play", "step": "Step"}
    return join(
        button(names[act], act, "pause" if act == "run" and running else None, enabled=works)
        for act, works in enabled.items()
    )


def live_timeline(model: TableModel) -> Markup:
    match, future = model.match, model.has_future
    bots = any(player.bot for player in match.players) and not model.state.is_over
    can_run = bots or future or model.acts_alone
    can_step = future or model.acts_alone or model.bot_failed
    enabled = {"undo": match.at > 0, "redo": future, "run": can_run, "step": can_step}
    return timeline(running=model.is_running and can_run, enabled=enabled)


def progress(model: TableModel) -> Markup:
    """A slider through all the steps so far."""
    at, steps = model.match.at, len(model.match.steps)
    turn = f"Turn {model.tally.turn:,}"
    spoken = f"{turn}, step {at:,} of {steps:,}"
    return slider(turn, "seek", at, 0, steps, aria_valuetext=spoken)


def rules(model: TableModel) -> Markup:
    return el("ul", (el("li", rule) for rule in model.board.rules()), class_="nbg-rules")


def notices(model: TableModel, *, interrupted: bool, previous: bool) -> Markup:
    """What is offered only until a person has played. The bots may have begun already."""
    match = model.match
    opening = match.steps[: _OPENING_STEPS + 1]
    if len(opening) > _OPENING_STEPS or any(
        not match.players[s.before.player].bot for s in opening
    ):
        return Markup()
    buttons = [
        button("Take up the unfinished game", "resume") if interrupted else None,
        button("Back to the last game", "previous") if previous else None,
        button("Throw for who starts", "roll_off")
        if match.can_roll_off and not (match.roll_off or match.steps)
        else None,
    ]
    return row(buttons) if any(buttons) else Markup()
