"""The six games, to choose from without writing any code."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Final, NamedTuple

from markupsafe import Markup

from nbgames._checks import one_of
from nbgames.drawing.markup import el, join, svg
from nbgames.drawing.pictures import state_svg
from nbgames.gameplay.match import Match
from nbgames.gameplay.seats import Player
from nbgames.rules.catalogue import GAMES
from nbgames.widgets.base.controls import button, row, tabs


class Card(NamedTuple):
    blurb: str
    short: str = ""  # What makes the short version short.
    options: Mapping[str, Any] = {}


_SHORT_JUMPS: Final = {3: 15, 8: 20, 18: 30, 17: 6, 27: 10, 34: 22}
CARDS: Final = {
    "snakes-and-ladders": Card(
        "All luck: climb, slide, and race to 100.",
        "36 squares",
        {"squares": 36, "jumps": _SHORT_JUMPS},
    ),
    "ludo": Card("Wait for a six, then chase each other home.", "2 tokens", {"tokens": 2}),
    "shrek": Card("Race to the swamp with a very odd die.", "2 each", {"characters": 2}),
    "spider-and-fly": Card("Get both flies past the swinging spider."),
    "peg-solitaire": Card("Jump until one peg is left.", "triangle", {"board": "triangle"}),
    "tic-tac-toe": Card("Three in a row. Can you force a win?"),
}
_OPPONENTS: Final = {"computer": "The computer", "people": "Each other"}


@dataclass
class Chooser:
    """How the next game is to be played."""

    seed: object = None
    is_open: bool = True
    players: int = 2
    opponents: str = "computer"

    def draw(self) -> Markup:
        if not self.is_open:
            return Markup()
        counts = {count: str(count) for count in (2, 3, 4)}
        return join(
            row(
                el("h3", "Choose a game"),
                row("Players", tabs("Players", "players", counts, self.players)),
                row("Play", tabs("Play against", "opponents", _OPPONENTS, self.opponents)),
            ),
            el("ul", map(_card, CARDS)),
        )

    def set_players(self, count: object) -> None:
        self.players = int(one_of("players", count, ("2", "3", "4")))

    def set_opponents(self, who: object) -> None:
        self.opponents = one_of("opponents", who, tuple(_OPPONENTS))

    def match(self, choice: object) -> Match:
        """A match of the game whose button was pressed, for as many players as it allows."""
        allowed = [*CARDS, *(f"{key} short" for key, card in CARDS.items() if card.short)]
        key, _, short = one_of("game", choice, allowed).partition(" ")
        kind = GAMES[key]
        game = kind(min(self.players, kind._seats[-1]), **(CARDS[key].options if short else {}))
        people = [Player()] * game.players if self.opponents == "people" else None
        return Match(game.start(), people, self.seed)


def six_boards() -> Markup:
    """The chooser as a still picture."""
    boards = (
        el("image", href=_thumbnail(key), x=250 * (n % 3), y=250 * (n // 3), width=235, height=235)
        for n, key in enumerate(CARDS)
    )
    return svg(735, 485, "The six boards", boards, width=735, style="max-width:100%;height:auto")


@cache
def _card(key: str) -> Markup:
    card, game = CARDS[key], GAMES[key]()
    thumbnail = el("img", src=_thumbnail(key), alt="")
    short = f"Short: {card.short}"
    return el(
        "li",
        button(
            join(thumbnail, el("b", game.title), el("small", card.blurb)),
            "choose",
            key,
            aria_label=f"Play {game.title}",
            class_="nbg-game",
        ),
        button(short, "choose", f"{key} short", aria_label=f"{short}, {game.title}")
        if card.short
        else None,
    )


@cache
def _thumbnail(key: str) -> str:
    """As an image, each picture keeps its ids to itself."""
    picture = state_svg(_under_way(key).state, caption=False)
    return f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"


def _under_way(key: str) -> Match:
    """A game in mid-play, which looks more inviting than an empty board."""
    kind = GAMES[key]
    players = kind._seats[-1]
    match = Match(kind(players).start(), ["random"] * players, seed=2)
    while not match.state.is_over and match.at < 200:
        match.advance()
    match.go_to(match.at // 2)
    return match
