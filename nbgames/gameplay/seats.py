"""Who sits in each seat: a person, or a bot."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from nbgames._checks import counted, listed, shown
from nbgames.bots import roster
from nbgames.bots.bot import Bot
from nbgames.probability.slips import warn
from nbgames.rules.game import Game
from nbgames.rules.state import State

LONGEST_NAME = 100
SITTER_KINDS = ("person", "bot", "own bot", "solution")
_WORDS_FOR_A_BOT = ("ai", "bot", "computer", "the computer", "cpu", "robot")


class Sitter(NamedTuple):
    """Who made a step, as the log and a saved game remember it."""

    kind: str  # One of `SITTER_KINDS`.
    name: str = ""


class Player(NamedTuple):
    """A seat's occupant. A person who gave no name has the name ""."""

    name: str = ""
    bot: Bot | None = None
    built_in: bool = False  # Whether the bot is known by its name, so that a save can hold it.
    was: str = ""  # For a bot: the name of the person whose seat it took.

    @property
    def sitter(self) -> Sitter:
        kind = "person" if self.bot is None else "bot" if self.built_in else "own bot"
        return Sitter(kind, self.name)

    @property
    def persons_name(self) -> str:
        """The name of the person who has this seat, or who last had it."""
        return self.name if self.bot is None else self.was


def seat_players(game: Game, seats: object) -> tuple[Player, ...]:
    """The players for what a user gave as seats. With none, a person plays sensible bots."""
    if seats is None:
        seats = [Player(), *["sensible"] * (game.players - 1)]
    if isinstance(seats, str) or callable(seats):
        seats = [seats]
    if not isinstance(seats, Iterable) or isinstance(seats, Mapping | set | bytes):
        raise ValueError(f'seats must be a list such as ["Ada", "random"], not {shown(seats)}.')
    given = [seat for seat, _ in zip(seats, range(100), strict=False)]
    if len(given) != game.players:
        possible = len(given) in game._seats
        raise ValueError(
            f"This game is for {counted(game.players, 'player')}, but there"
            f" {'is' if len(given) == 1 else 'are'} {counted(len(given), 'seat')}."
            f" Give {counted(game.players, 'name')}"
            + (f", or make the game with players={len(given)}." if possible else ".")
        )
    return tuple(seat_player(game, seat) for seat in given)


def seat_player(game: Game, seat: object) -> Player:
    """The player for a person's name, a bot's name, or a function from a state to a move."""
    if isinstance(seat, Player):
        return seat
    if isinstance(seat, str) and seat not in roster.NAMES:
        _refuse_misspelt_bot(game, seat)
        if seat != "Ai" and seat.strip().lower() in _WORDS_FOR_A_BOT:  # Ai is a name.
            warn(f"{shown(seat)} is read as a person's name. For the computer, use {_bots(game)}.")
        return person(seat)
    if not (isinstance(seat, str | Bot) or callable(seat)):
        raise ValueError(
            f"A seat takes a person's name, a bot ({_bots(game)}) or a function from a state"
            f" to a move, not {shown(seat)}."
        )
    bot = roster.resolve(seat, game)
    return Player(bot.name, bot, built_in=isinstance(seat, str))


def person(name: str) -> Player:
    """A person, whatever their name."""
    if len(name) > LONGEST_NAME:
        raise ValueError(f"A name can have up to {LONGEST_NAME} letters, not {len(name):,}.")
    return Player(name.encode("utf-8", "replace").decode().strip())


def refuse_unsolved(start: State, players: Iterable[Player]) -> None:
    """A game that is too big to solve has a perfect bot only for its endgames."""
    game = start.game
    perfect = any(player.built_in and player.name == "perfect" for player in players)
    if perfect and start == game.start(start.player) and "perfect" not in roster.bot_names(game):
        raise ValueError(
            f"{game!r} is too big to solve, so nobody can play it perfectly. Its bots are"
            f" {_bots(game)}."
        )


def _refuse_misspelt_bot(game: Game, name: str) -> None:
    # With a capital it is more likely a person: Ransom and Brandon may play.
    likeness = 0.87 if name[:1].isupper() else 0.78
    for bot in get_close_matches(name[:40].strip().lower(), roster.NAMES, n=1, cutoff=likeness):
        raise ValueError(
            f"There is no bot called {shown(name)}. Did you mean {bot!r}? This game's bots are"
            f" {_bots(game)}. If it is a person's name, add their surname."
        )


def _bots(game: Game) -> str:
    return listed(map(repr, roster.bot_names(game)))
