"""What a game declares about itself, so that generic code need never ask which game it holds."""

from typing import NamedTuple


class Traits(NamedTuple):
    """The defaults are safe for any rules."""

    seat_names: tuple[str, ...] = (
        *("Red", "Blue", "Yellow", "Green", "Purple", "Orange", "Pink", "Grey"),
    )
    #: What to call the two parts of a throw.
    throw_parts: tuple[str, str] = ("first die", "second die")
    #: The words that `nb.chance_of` takes. A game that has any also has squares to land on.
    events: tuple[str, ...] = ()
    #: Whether a step of the compiled rules is as much work as two ordinary ones.
    has_slow_steps: bool = False

    # The rest are promises about how the rules play.
    has_choices: bool = True
    #: What an ending with no winner is called. Empty if there is always a winner.
    unwon: str = "no winner"
    #: The most turns that a game can last, if there is a small limit.
    most_turns: int = 0
    #: The attribute of a state, such as "pegs", that each turn lowers by one, to 1 at best.
    score: str = ""

    def without_promises(self) -> "Traits":
        """What still holds for a subclass that has changed the rules."""
        return Traits(self.seat_names, self.throw_parts, self.events, self.has_slow_steps)
