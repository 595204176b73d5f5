"""What the boards share on which each seat races several pieces."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from markupsafe import Markup

from nbgames._checks import listed
from nbgames.drawing.boards import numbering
from nbgames.drawing.boards.common import CommonBoard, sentences
from nbgames.drawing.markup import join
from nbgames.drawing.scene import Choice, Motion, Piece, Point, Scene, Spot
from nbgames.drawing.shapes import INK, dots, line, ring, rounded, spread, words
from nbgames.drawing.teams import TEAMS
from nbgames.rules.events import Event
from nbgames.rules.moves import Move
from nbgames.rules.race import Race, corners
from nbgames.rules.state import State, Step

_FLIGHTS = ("leapt", "captured", "returned")
_MOVES = ("walked", "leapt", "returned")
_REFUSALS = ("needs six", "too far", "blocked", "spared")


def corner_teams(players: int) -> list[int]:
    """The team whose colour each corner has. Empty corners take those that are left."""
    seats = {corner: seat for seat, corner in enumerate(corners(players))}
    spare = iter(range(players, 4))
    return [seats[corner] if corner in seats else next(spare) for corner in range(4)]


class RaceBoard(CommonBoard):
    """A race. Before the start and at the goal, each piece has a berth of its own."""

    game: Race
    #: The scale of a piece before the start, and of one at the goal.
    _berth_scales: tuple[float, float] = (1, 1)

    @abstractmethod
    def _berth(self, seat: int, piece: int, finished: bool) -> Point: ...

    @abstractmethod
    def _sprite(self, seat: int, piece: int) -> str: ...

    def _short(self, state: State, move: Move) -> tuple[str, str]:
        """A move's short form, and what only the position can add to its name."""
        return f"To {move.end}", ""

    @abstractmethod
    def _where(self, piece: int, progress: int) -> str:
        """One piece's place, for the description."""

    @abstractmethod
    def _say(self, event: Event, step: Step, names: Sequence[str]) -> str:
        """An event's sentence, or nothing."""

    def _marks(self, state: State) -> Markup:
        return Markup()

    def _numbers(self, seat: int) -> Markup:
        """A seat's numbers for the track, if each seat has its own."""
        return Markup()

    def scene(self, state: State, last: Step | None = None, past: Sequence[Step] = ()) -> Scene:
        pieces = self._pieces(state)
        choices = (self._choice(state, index, move) for index, move in enumerate(state.moves))
        latest = [*([last] if last else []), *past[-1:]]
        return Scene(
            tuple(sorted(pieces.values(), key=lambda piece: piece.at[1])),
            tuple(choices),
            join(
                self._trail(last) if last else None, self._numbers(state.player), self._marks(state)
            ),
            self._tags(state, self._offered(state) if state.moves else self._told(latest)),
        )

    def notes(self, state: State) -> Markup:
        return self._tags(
            state, ((seat, at) for seat, row in enumerate(state.positions) for at in row)
        )

    def heat(self, seat: int, spots: Mapping[int, Spot]) -> Markup:
        """Each square's number stands small above its value."""
        labels = []
        for square in range(1, self.game._goal):
            (x, y), spot = self.point(seat, square), spots.get(square)
            if spot:
                labels.append(words(square, x, y - 0.6 * self.radius, 9, spot.ink, font_weight=400))
            elif self.game._track_square(seat, square) is not None:
                labels.append(words(square, x, y, 13, INK, font_weight=400))
        return join(super().heat(seat, spots), labels)

    def motions(self, step: Step, past: Sequence[Step] = ()) -> tuple[Motion, ...]:
        before, after = self._pieces(step.before), self._pieces(step.after)
        motions = []
        for event in step.events:
            if event.piece is None:
                continue
            start, end = before[event.seat, event.piece], after[event.seat, event.piece]
            if event.kind == "walked":
                way = [self.point(event.seat, at) for at in range(event.start + 1, event.end)]
                motions.append(Motion(start.id, "hop", (start.at, *way, end.at)))
            elif event.kind in _FLIGHTS:
                motions.append(Motion(start.id, "fly", (start.at, end.at)))
            elif event.kind in _REFUSALS and (event.start or event.kind != "needs six"):
                motions.append(Motion(start.id, "shake"))
        return tuple(motions)

    def tell(self, step: Step, names: Sequence[str]) -> str:
        said = [self._say(event, step, names) for event in step.events]
        return sentences([*self._rolled(step, names), *said])

    def describe(self, state: State, names: Sequence[str]) -> str:
        return " ".join([*self._rows(state, names), self.prompt(state, names)])

    def _rows(self, state: State, names: Sequence[str]) -> Iterator[str]:
        for seat, row in enumerate(state.positions):
            team = TEAMS[seat].name
            who = team if names[seat] == team else f"{names[seat]} ({team})"
            yield f"{who}: {listed((self._where(*place) for place in enumerate(row)), 'and')}."

    def _place(self, seat: int, piece: int, progress: int) -> Point:
        if 0 < progress < self.game._goal:
            return self.point(seat, progress)
        return rounded(self._berth(seat, piece, progress > 0))

    def _pieces(self, state: State) -> dict[tuple[int, int], Piece]:
        sharing = defaultdict(list)
        for seat, row in enumerate(state.positions):
            for piece, progress in enumerate(row):
                sharing[self._place(seat, piece, progress)].append((seat, piece, progress))
        scales = dict(zip((0, self.game._goal), self._berth_scales, strict=True))
        pieces = {}
        for (x, y), crowd in sharing.items():
            for (seat, piece, progress), ((dx, dy), scale) in zip(
                crowd, spread(len(crowd), self.radius), strict=True
            ):
                at, sprite = rounded((x + dx, y + dy)), self._sprite(seat, piece)
                pieces[seat, piece] = Piece(
                    f"{seat}-{piece}", sprite, at, scales.get(progress, scale)
                )
        return pieces

    def _way(self, seat: int, piece: int, start: int, end: int, walks: bool) -> tuple[Point, ...]:
        squares = range(start, end + 1) if walks else (start, end)
        return tuple(self._place(seat, piece, progress) for progress in squares)

    def _choice(self, state: State, index: int, move: Move) -> Choice:
        name = self.game._move_name(move)
        if move.piece is None:
            return Choice(index, name[0].upper() + name[1:], "No move")
        short, more = self._short(state, move)
        label = f"{TEAMS[state.player].name} {name}{more}"
        walks = state._step(move).events[0].kind == "walked"
        way = self._way(state.player, move.piece, move.start, move.end, walks)
        return Choice(index, label, short, f"{state.player}-{move.piece}", way[-1], way)

    def _trail(self, step: Step) -> Markup:
        """A ring where the last move began, and a wash on its way. They leave the numbers clear."""
        marks = []
        for kind, seat, piece, start, end, _ in step.events:
            if piece is not None and kind in _MOVES:
                first, *passed, _ = self._way(seat, piece, start, end, kind == "walked")
                team, r = TEAMS[seat], 0.82 * self.radius
                marks.append(ring(*first, r, team.dark, 3, stroke_dasharray="6 4"))
                marks += [line(dots(passed), team.colour, round(2 * r), opacity=0.3)] * bool(passed)
        return join(marks)

    def _offered(self, state: State) -> list[tuple[int, int]]:
        """The squares that the moves name, each with the seat by whose count it is named."""
        moves = [move for move in state.moves if move.piece is not None]
        return [(state.player, at) for move in moves for at in (move.start, move.end)]

    def _told(self, steps: Iterable[Step]) -> Iterator[tuple[int, int]]:
        """Likewise, the squares that the words for some steps name."""
        for step in steps:
            for kind, seat, _, start, end, _ in step.events:
                if kind in _MOVES:
                    yield from ((seat, start), (seat, end))
                elif kind in ("too far", "blocked"):
                    yield seat, start

    def _tags(self, state: State, squares: Iterable[tuple[int, int]]) -> Markup:
        """A tag for each of these squares whose number is under a piece, or is another seat's."""
        covered = {self.point(seat, at) for seat, row in enumerate(state.positions) for at in row}
        taken: dict[Point, int] = defaultdict(int)
        labels = []
        for seat, square in dict.fromkeys(squares):
            if 0 < square < self.game._goal:
                at = self.point(seat, square)
                shared = self.game._track_square(seat, square) is not None
                if at in covered or (shared and at != self.point(state.player, square)):
                    labels.append((seat, square, self._tag_at(seat, square, taken[at])))
                    taken[at] += 1
        return numbering.tags(labels)

    def _tag_at(self, seat: int, progress: int, crowd: int) -> Point:
        """Where a square's tag goes, when it has so many already."""
        (x, y), (dx, dy) = self.point(seat, progress), ((1, -1), (-1, 1), (1, 1), (-1, -1))[crowd]
        return x + 0.8 * dx * self.radius, y + 0.9 * dy * self.radius
