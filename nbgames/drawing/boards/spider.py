"""The scenes and words of Spider & Fly."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from nbgames._checks import listed
from nbgames.drawing.boards import spider_art as art
from nbgames.drawing.boards.common import CommonBoard, due, owned
from nbgames.drawing.boards.race import RaceBoard
from nbgames.drawing.faces import face
from nbgames.drawing.markup import join
from nbgames.drawing.scene import Card, Motion, Piece, Point, Scene, Spot
from nbgames.drawing.shapes import INK, line, polar, ring, straight, words
from nbgames.drawing.teams import TEAMS
from nbgames.rules.events import Event
from nbgames.rules.spider import DISH, FREE, SLOTS, SpiderAndFly
from nbgames.rules.state import State, Step

#: How far from the dish the spider is when it pounces: just short of the slot, so the fly shows.
_POUNCE = art.TRACK - 42


class SpiderBoard(RaceBoard):
    game: SpiderAndFly
    card = Card("Get both flies past the swinging spider.")
    width = height = art.SIZE
    radius = 23.0
    _berth_scales = (0.92, 0.66)

    def background(self) -> Markup:
        return art.background(self.game.players)

    def point(self, seat: int, square: int) -> Point:
        return {DISH: art.DISH, FREE: art.MOON}.get(square) or art.around(square)

    def _berth(self, seat: int, piece: int, finished: bool) -> Point:
        degrees = 180 * (2 * seat + piece + 0.5) / self.game.players - 90 * (self.game.players > 1)
        return polar(47, degrees, art.MOON) if finished else polar(56, degrees, art.DISH)

    def _sprite(self, seat: int, piece: int) -> str:
        return f"fly-{seat}"

    def scene(self, state: State, last: Step | None = None, past: Sequence[Step] = ()) -> Scene:
        scene = super().scene(state, last, past)
        steps = past or ([last] if last else [])
        slot = state.struck or _last_slot(steps)
        spider = Piece("spider", "spider", art.around(slot, _POUNCE if state.struck else art.LAIR))
        under = scene.under
        if steps and (steps[-1].before.spinning or steps[-1].before.struck):
            thread = straight([art.around(slot, art.LAIR), art.around(slot, art.TRACK - 32)])
            under = join(under, line(thread, art.DANGER, 4), ring(*art.around(slot), 33, "#fff", 3))
        return scene._replace(pieces=(*scene.pieces, spider), under=under)

    def heat(self, seat: int, spots: Mapping[int, Spot]) -> Markup:
        places = (words(n, *art.around(n, art.TRACK - 38), 16, INK) for n in range(1, FREE))
        return join(CommonBoard.heat(self, seat, spots), places)

    def _trail(self, step: Step) -> Markup:
        """Rings round the places that were passed, which leave their numbers clear."""
        rings = []
        for kind, seat, fly, start, end, _ in step.events:
            if kind == "walked" and fly is not None:
                first, *passed, _ = self._way(seat, fly, start, end, walks=True)
                rings.append(ring(*first, 19, TEAMS[seat].colour, 5, stroke_dasharray="7 5"))
                rings += [ring(*at, 19, TEAMS[seat].colour, 4) for at in passed]
        return join(rings)

    def _tag_at(self, seat: int, progress: int, crowd: int) -> Point:
        return art.around(progress, art.TRACK + 33)

    def motions(self, step: Step, past: Sequence[Step] = ()) -> tuple[Motion, ...]:
        flies = super().motions(step, past)
        if not (step.before.spinning or step.before.struck):
            return flies
        slot = step.before.struck or step.action
        lair, pounce = art.around(slot, art.LAIR), art.around(slot, _POUNCE)
        motions = []
        if step.before.spinning:
            start = _last_slot(past)
            places = range(start, start + 32 + (slot - start) % 32, 2)
            swing = (*(art.around(place % 32, art.LAIR) for place in places), lair, pounce)
            motions += [Motion("spider", "glide", swing), Motion("spider", "drop")]
        back = [] if step.after.struck else [Motion("spider", "glide", (pounce, lair))]
        return (*motions, *flies, *back)

    # Words

    def faces(self, state: State, outcome: Any) -> tuple[Markup, ...]:
        if not isinstance(outcome, tuple | list):
            return ()
        pips, spider = outcome
        return face(pips), face("spider" if spider else "")

    def outcome_name(self, state: State, outcome: Any) -> str:
        if isinstance(outcome, tuple | list):
            return f"{outcome[0]} and {'the' if outcome[1] else 'no'} spider"
        return f"the fly {outcome}" if isinstance(outcome, str) else f"slot {outcome}"

    def _rolled(self, step: Step, names: Sequence[str]) -> list[str]:
        return super()._rolled(step, names) if isinstance(step.action, tuple) else []

    def _where(self, piece: int, progress: int) -> str:
        place = f"in slot {progress}" if progress in SLOTS else f"on {progress}"
        return "a fly " + {DISH: "in the dish", FREE: "free"}.get(progress, place)

    def _say(self, event: Event, step: Step, names: Sequence[str]) -> str:
        name = names[event.seat]
        match event.kind:
            case "walked" if event.end == FREE:
                return f"{name} moved a fly from {event.start}, and it is free!"
            case "walked":
                end = f"slot {event.end}" if event.end in SLOTS else event.end
                return f"{name} moved a fly from {event.start or 'the dish'} to {end}."
            case "spun":
                hit = any(event.end in row for row in step.before.positions)
                found = " and hit a fly!" if hit else ", which is empty."
                return f"The spider dropped into slot {event.end}{found}"
            case "captured":
                return f"{owned(name)} fly fell back into the dish."
            case "spared":
                return f"{owned(name)} fly held on, and stays."
            case "too far" | "blocked":
                reasons = (
                    f"place {end} is taken"
                    if kind == "blocked"
                    else f"the fly on {start} needs exactly {end - start}"
                    for kind, _, _, start, end, _ in step.events
                )
                return f"No move: {listed(dict.fromkeys(reasons), 'and')}."
        return ""

    def prompt(self, state: State, names: Sequence[str]) -> str:
        if state.struck:
            return f"Will the fly in slot {state.struck} fall?"
        if state.spinning:
            return due(names[state.player], "spin the spider")
        return super().prompt(state, names)

    def standing(self, state: State, seat: int) -> str:
        return f"{state.positions[seat].count(FREE)} of 2 free"

    def rules(self) -> Sequence[str]:
        catch = self.game.catch
        odds = f"{catch}" if catch.denominator <= 100 else f"{float(catch):.9g}"
        fate = {1: "goes back to the dish", 0: "holds on: in this game none ever falls"}.get(
            int(catch) if catch.denominator == 1 else -1,
            f"falls back into the dish with a chance of {odds}, and otherwise stays",
        )
        return [
            f"Be the first to free both of your flies: from the dish, round the web, to {FREE}.",
            "Roll both dice. One has the numbers 1 to 6, and the other has the spider on two of"
            " its six faces.",
            "Move one fly by exactly the number. It may pass other flies, but not stop on one."
            f" Reaching {FREE} needs an exact count. You must move if you can.",
            f"If the spider shows, it is spun, even if no fly moved. It drops into one of the"
            f" {len(SLOTS)} slots, each as likely. A fly there, anyone’s, {fate}.",
            "When your second fly is free you win at once, before any spin.",
        ]


def _last_slot(steps: Sequence[Step]) -> int:
    """The spider waits by the slot into which it last dropped."""
    return next((int(step.action) for step in reversed(steps) if step.before.spinning), SLOTS[-2])
