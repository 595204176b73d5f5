"""A tree diagram whose paths can be added up and conditioned on."""

import contextlib
import dataclasses
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from nbgames._checks import counted, shown, switch
from nbgames.drawing.diagrams.labels import Labels, action_word, typed_word
from nbgames.drawing.diagrams.tree import Fork, Leaf, TreeDiagram
from nbgames.drawing.markup import Child, el, join
from nbgames.gameplay.trees.plan import Plan, plan_tree
from nbgames.probability.bag import Bag
from nbgames.probability.chance import Chance
from nbgames.probability.distribution import Distribution
from nbgames.probability.named_events import Catalogue, Named, Path, Paths
from nbgames.probability.sample_space import common_denominator
from nbgames.probability.tree import turned_round
from nbgames.probability.wording import is_whole
from nbgames.rules.game import Game
from nbgames.rules.state import State
from nbgames.widgets.base import controls
from nbgames.widgets.base.slips import explains_slips
from nbgames.widgets.events.panel import EventsPanel, sizing, step_names, still

_MOST_TERMS = 6
_MOST_LINES = 20


def _cure(extra: Any) -> str:
    if isinstance(extra, Distribution):
        return "Several dice go in a list: nb.Tree([nb.Die(6), nb.Die.coin()])."
    return "The paths to add up go in event=." if callable(extra) or isinstance(extra, str) else ""


class Tree(EventsPanel):
    """A tree diagram of a few steps of a die, a list of dice, a `Bag`, a game or a state.

    A bag's draws are not put back unless `replace` is true. In a list, the next die can be chosen
    by a dict from the outcome before, or by a function of the outcomes so far. A game is followed
    to the end of this turn, or for so many `steps` or `turns`; a step is a roll with the moves that
    it calls for, which `bots` make.

    `group` gathers outcomes into branches: an event, a function that names the branch, or a list
    with a function (or None) for each step. A function's parameter called `state` is given the
    game's state after the step. `names` are the steps' headings.

    `event` is the paths to add up, and `given` those that are known to have happened. Each is a
    branch's label, a ready-made name, a function of a path, a list of paths, or
    `{"its name": event}`. `backwards` puts the last step first. `style` is "fraction", "decimal",
    "percent" or "counts", a frequency tree `out_of` so many tries. `reveal=False` holds the
    answers back.

    >>> tree = Tree(Bag({"red": 3, "blue": 2}), 2, event="both the same")
    >>> tree.chance(), tree.chance("draw 1 is red", given="draw 2 is red")
    (Chance(2, 5), Chance(1, 2))
    """

    _kind = "tree"
    _event_names = {"event": "Paths to add up", "given": "Paths that are given"}  # noqa: RUF012

    @explains_slips(_cure)
    def __init__(
        self,
        subject: Distribution | Sequence[Any] | Game | State,
        steps: int | None = None,
        *,
        group: Any = None,
        replace: bool = False,
        turns: int | None = None,
        bots: Any = None,
        names: Sequence[str] | None = None,
        event: Any = None,
        given: Any = None,
        backwards: bool = False,
        style: str | None = None,
        out_of: int | None = None,
        reveal: bool = True,
    ) -> None:
        if isinstance(subject, type) and issubclass(subject, Distribution):
            example = "Bag({'red': 3, 'blue': 2})" if subject is Bag else "Die(6)"
            raise TypeError(f"That needs its brackets, as in nb.Tree(nb.{example}).")
        if is_whole(subject):
            raise TypeError(f"nb.Tree needs a die, such as nb.Die(6), not just {shown(subject)}.")
        if isinstance(steps, Distribution):
            raise TypeError(f"The number of steps cannot be a die. {_cure(steps)}")
        plan = plan_tree(subject, steps, group, replace, turns, bots)
        self._names = step_names(names, plan.steps) or []
        self._turns = plan.turns or 1
        self._shape = 0
        self._backwards = False
        self._follow(plan)
        self._events = {
            "event": self._catalogue.event(event),
            "given": self._catalogue.event(given),
        }
        self._on_backwards(backwards)
        super().__init__("Tree diagram", style, out_of, reveal)

    @property
    def paths(self) -> dict[Path, Chance]:
        """Each path, as the labels of its branches, with its exact chance."""
        return {path: Chance(chance) for path, chance in self._paths.items()}

    @property
    def event(self) -> Paths:
        """The paths that are added up. Set it to any event."""
        return self._events["event"].members

    @event.setter
    def event(self, event: Any) -> None:
        self._set_event("event", event)

    @property
    def given(self) -> Paths:
        """The paths that are known to have happened: all, unless it is set to an event."""
        given = self._events["given"]
        return (
            given.members if given.members or given.source is not None else frozenset(self._paths)
        )

    @given.setter
    def given(self, event: Any) -> None:
        self._set_event("given", event)

    def chance(self, event: Any = None, *, given: Any = None) -> Chance:
        """The exact chance of an event, perhaps given another; with neither, the one on show."""
        if given is not None:
            known = self._catalogue.event(given).members
        else:
            known = self.given if event is None else frozenset(self._paths)
        if not known:
            raise ValueError("What is given cannot happen, so there is no chance to work out.")
        wanted = self.event if event is None else self._catalogue.event(event).members
        return Chance(self._total(wanted & known) / self._total(known))

    def _follow(self, plan: Plan) -> None:
        self._paths = plan.paths()
        self._plan, self._shape, self._last_pressed = plan, self._shape + 1, ""
        self._levels = max(map(len, self._paths))
        headings = [*self._names, *map(plan.name, range(len(self._names), self._levels))]
        typed = partial(typed_word, plan.game)
        self._catalogue = Catalogue(self._paths, headings[: self._levels], self._word, typed)
        self._denominator = (
            math.prod(plan.overs) if plan.overs else common_denominator(self._paths.values())
        )
        self._backwards &= self._is_level()

    def _replan(self, **changes: Any) -> None:
        """Events are worked out again where they can be, and otherwise keep the paths that last."""
        self._follow(dataclasses.replace(self._plan, **changes))
        before, paths = self._events, frozenset(self._paths)
        self._events = {key: Named(event.members & paths) for key, event in before.items()}
        for key, event in before.items():
            if event.source is not None:
                with contextlib.suppress(ValueError, TypeError, LookupError):
                    self._events[key] = self._catalogue.event(event.source)

    def _outline(self) -> list[Any]:
        return [self._plan.steps, self._plan.replace, self._plan.turns]

    def _set_outline(self, outline: Any) -> None:
        if outline != self._outline():
            self._replan(**dict(zip(("steps", "replace", "turns"), outline, strict=True)))

    def _snapshot(self) -> dict[str, Any]:
        return super()._snapshot() | {"backwards": self._backwards}

    def _restore(self, snapshot: Any) -> None:
        super()._restore(snapshot)
        self._on_backwards(snapshot["backwards"])

    def _labels(self) -> Labels:
        """Paths of different lengths keep their own denominators, as their products give them."""
        labels = super()._labels()
        return (
            labels if self._levels == 1 or self._is_level() else dataclasses.replace(labels, over=1)
        )

    def _is_level(self) -> bool:
        return self._levels > 1 and all(len(path) == self._levels for path in self._paths)

    def _total(self, paths: Paths) -> Fraction:
        return sum((self._paths[path] for path in paths), Fraction(0))

    def _word(self, value: Any) -> str:
        return action_word(self._plan.game, value)

    # Words

    def _working(self) -> list[str]:
        """The answer with its working, and then what it means."""
        labels, known = self._labels(), self.given
        name = self._events["event"].name or "marked paths"
        whole, part = self._total(known), self._total(self.event & known)
        fact = self._events["given"].name or "paths left"
        if not known:
            return [f"“{fact}” cannot happen, so nothing can be given it."]
        if not self.event and self._events["event"].source is None:
            return []
        if whole < 1:
            top, bottom = (counted(len(paths), "path") for paths in (self.event & known, known))
            return [
                f"P({name} | {fact}) {labels.sum_up(part, whole)}",
                f"Marked: {top}, {labels.amount(part)} in all. "
                f"Not ruled out: {bottom}, {labels.amount(whole)} in all.",
            ]
        terms = [
            labels.amount(chance) for path, chance in self._paths.items() if path in self.event
        ]
        added = f"Marked: {counted(len(terms), 'path')}"
        if 1 < len(terms) <= _MOST_TERMS and not self._hidden:
            added += f", {' + '.join(terms)}"
        return [f"P({name}) {labels.sum_up(part)}", f"{added}."]

    def _note(self) -> str:
        return f"{self._plan.caption(self._levels)}. {self._labels().note}"

    def _summary(self) -> str:
        labels = self._labels()
        lines = [
            f"  {', then '.join(map(self._word, path))}: {labels.amount(chance)}"
            for path, chance in self._paths.items()
        ]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"  and {len(lines) - _MOST_LINES + 1} more paths"]
        return "\n".join([f"Tree of {self._note()}", *lines, *self._working()[:1]])

    # Drawing

    def _diagram(self, live: bool) -> TreeDiagram:
        way = -1 if self._backwards else 1
        paths = turned_round(self._paths) if self._backwards else list(self._paths)
        known = self.given
        leaves = [
            Leaf(
                path[::way],
                tuple(map(self._word, path[::way])),
                self._paths[path],
                marked=path in self.event and path in known,
                ruled_out=path not in known,
            )
            for path in paths
        ]

        def press(fork: Fork, said: str) -> Mapping[str, object]:
            place = f"{self._shape}-{fork.depth}-{fork.ends.start}"
            ends = frozenset(paths[at] for at in fork.ends)
            return self._target(place, ends, said, first=f"{self._shape}-0-0")

        return TreeDiagram(
            leaves,
            self._labels(),
            headings=self._catalogue.names[::way],
            overs=self._plan.overs,
            working=True,
            open_branches=not self._backwards,
            press=press if live else None,
        )

    def _draw(self) -> Mapping[str, object]:
        self._targets = {}
        diagram = self._diagram(live=True)
        size = sizing(diagram.width, 0.7, max(1, min(1.5, 480 / diagram.height)))
        picture = diagram.svg("Tree diagram", style=size, data_arrows=True)
        prompts = {
            "event": "Click the ends of paths to add them up, or choose from the list.",
            "given": "Click the paths that could have happened. The rest are ruled out.",
        }
        answer, *more = self._working() or [prompts[self._editing]]
        if self._editing == "given" and self._events["given"] == Named() and more:
            more = [prompts["given"]]
        elif self._editing == "given" and self._events["given"].members and not more:
            more = ["Then press “Add up”, and click the paths whose chance you want."]
        chosen = any(event != Named() for event in self._events.values())
        return {
            "events": controls.row(
                self._picker("event", "Add up", prompts["event"], "nothing yet"),
                self._picker("given", "Given that", prompts["given"], "nothing is known"),
                self._clear_and_undo(can_clear=chosen),
            ),
            "status": join(el("p", answer, class_="nbg-working"), (el("p", x) for x in more)),
            "tree": join(
                el("div", picture, class_="nbg-scroll"), el("p", self._note(), class_="nbg-note")
            ),
            "options": controls.row(self._number_controls(), self._plan_controls()),
        }

    def _plan_controls(self) -> list[Child]:
        plan = self._plan
        longer = self._levels == plan.steps < plan.most_steps
        stepper = el(
            "div",
            controls.button(
                "−", "steps", "-", enabled=self._levels > 1, aria_label="One step fewer"
            ),
            counted(self._levels, "step"),
            controls.button("+", "steps", "+", enabled=longer, aria_label="One step more"),
            class_="nbg-steps",
        )
        stop = "Stop when the turn ends" if self._turns == 1 else f"Stop after {self._turns} turns"
        return [
            stepper,
            controls.checkbox("Put each back", "replace", plan.replace)
            if isinstance(plan.subject, Bag)
            else None,
            controls.checkbox(stop, "turns", bool(plan.turns)) if plan.game else None,
            controls.checkbox("Backwards", "backwards", self._backwards)
            if self._is_level()
            else None,
        ]

    def _picture(self) -> Mapping[str, str]:
        diagram = self._diagram(live=False)
        picture = (diagram.width, diagram.height, diagram.marks())
        return still("Tree diagram", [picture], [*self._working()[:1], self._note()])

    # Clicks

    def _on_steps(self, way: object) -> None:
        steps = self._levels + {"-": -1, "+": 1}.get(str(way), 0)
        if steps != self._levels and 1 <= steps <= self._plan.most_steps:
            self._replan(steps=steps)

    def _on_replace(self, on: object) -> None:
        self._replan(replace=switch("replace", on))

    def _on_turns(self, on: object) -> None:
        self._replan(turns=self._turns if switch("The switch", on) else None)

    def _on_backwards(self, on: object) -> None:
        if switch("backwards", on) and not self._is_level():
            raise ValueError("A tree can go backwards only if all its paths have the same steps.")
        self._backwards, self._shape, self._last_pressed = bool(on), self._shape + 1, ""
