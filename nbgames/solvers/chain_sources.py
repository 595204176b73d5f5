"""Reads a chain's states and steps from a matrix, or from the rules of a game."""

import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from nbgames._checks import counted, did_you_mean, shown
from nbgames.bots.policies import policies_of
from nbgames.probability.chance import as_meant
from nbgames.probability.distribution import Distribution
from nbgames.probability.wording import is_number
from nbgames.rules.state import State
from nbgames.solvers.base.explore import Graph, explore_job
from nbgames.solvers.base.limits import TooBig, finish, too_long_for_fractions
from nbgames.solvers.games import special
from nbgames.solvers.markov.elimination import Elimination, Numbers
from nbgames.solvers.markov.steps import Mask, Steps

#: The most states of a chain whose whole matrix is held.
MOST_DENSE = 3_000
_MOST_FRACTIONS = 100_000
_EXAMPLE = "such as [[0.9, 0.1], [0.5, 0.5]] or {'sun': {'sun': 0.9, 'rain': 0.1}, 'rain': ...}"


class Source(NamedTuple):
    """A chain's states, steps, and the number of the state in which it starts."""

    states: tuple[Any, ...]
    steps: Steps
    start: int = 0


def from_game(start: State, bots: object, exact: bool) -> Source:
    """One step is one turn. In Snakes & Ladders the states are one piece's squares."""
    game = start.game
    policies = policies_of(bots, game)[1]
    if one_piece_of := special(game, "one_piece_of"):
        one_piece = one_piece_of(game)
        steps = _by_turns(one_piece.graph, np.ones(len(one_piece.graph), bool), exact)
        return Source(one_piece.squares, steps, one_piece.number[start.positions[start.player]])
    graph = finish(explore_job(start, policies))
    kept = graph.is_over.copy()
    kept[[0, *graph.target[graph.new_turn]]] = True
    states = tuple(map(graph.state, np.flatnonzero(kept).tolist()))
    return Source(states, _by_turns(graph, kept, exact))


def _by_turns(graph: Graph, kept: Mask, exact: bool) -> Steps:
    """The steps between the kept states, with all that happens within a turn folded away."""
    fine, size = Steps.of(graph, exact), int(kept.sum())
    inward = ~graph.new_turn & ~graph.is_over[graph.target]
    within = np.zeros(len(graph), bool)
    within[graph.target[inward]] = True
    # A state can be met both at the start of a turn and within one, so it has two numbers.
    outer, inner = np.cumsum(kept) - 1, size + np.cumsum(within) - 1
    target = np.where(inward, inner[graph.target], outer[graph.target])
    begins, goes_on, ends = kept[graph.source], within[graph.source], outer[graph.is_over]
    steps = Steps(
        size + int(within.sum()),
        np.r_[outer[graph.source[begins]], inner[graph.source[goes_on]], ends],
        np.r_[target[begins], target[goes_on], ends],
        np.r_[
            fine.chance[begins], fine.chance[goes_on], fine.numbers(slice(len(ends)))[: len(ends)]
        ],
    )
    if not steps.can_reach(np.arange(steps.size) < size).all():
        raise ValueError("Played like this, a turn might never end, so there is no chain of turns.")
    rows = Elimination(steps.rows(), steps.numbers().tolist(), kept=range(size)).rows
    return _from_rows(rows[:size], exact)


def _from_rows(rows: Sequence[Mapping[int, Any]], exact: bool) -> Steps:
    links = [(i, j, row[j]) for i, row in enumerate(rows) for j in sorted(row) if row[j]]
    source, target, chance = zip(*links, strict=True)
    chances = np.array(chance, object if exact else float)
    return Steps(len(rows), np.array(source), np.array(target), chances)


def from_square(matrix: Numbers) -> Steps:
    """The steps of a whole matrix."""
    source, target = np.nonzero(matrix)
    return Steps(len(matrix), source, target, matrix[source, target])


def from_matrix(given: Any, states: Iterable[Hashable] | None, exact: bool | None) -> Source:
    """From rows of chances: lists, an array, a DataFrame, or a dict of dicts."""
    own_names = isinstance(given, Mapping) or hasattr(given, "columns")
    if own_names and states is not None:
        raise ValueError("This table names its own states, so leave out states=.")
    if isinstance(given, Mapping):
        states, given = list(given), _rows_of_dict(given)
    elif hasattr(given, "columns"):
        states, given = list(given.index), _rows_of_frame(given)
    table = _square(given)
    names = tuple(range(len(table))) if states is None else _names(states, len(table))
    if table.dtype.kind not in "iuf":
        for (i, j), value in np.ndenumerate(table):
            if not is_number(value) or not 0 <= value <= 1 + 1e-9:
                raise _not_a_chance(names[i], names[j], value)
    floats = table.astype(float)
    for i, j in np.argwhere(~((floats >= 0) & (floats <= 1 + 1e-9)))[:1]:
        raise _not_a_chance(names[i], names[j], table[i, j].item())
    rounding = 1e-6 if table.dtype == np.float32 else 1e-9
    uneven = np.flatnonzero(abs(floats.sum(axis=1) - 1) > rounding)
    for i in (i for i in uneven if not _is_rounded(floats[i])):
        raise _not_one(names[i], floats[i].sum(), np.allclose(floats.sum(axis=0), 1))
    for i in uneven[:1]:
        warnings.warn(
            f"The chances from {shown(names[i])} add up to {floats[i].sum():.7g}. They look "
            "rounded, so each row was scaled to add up to 1, and the answers are approximate.",
            stacklevel=3,
        )
    if exact is None:
        exact = table.dtype == object and any(isinstance(p, Fraction) for p in table.flat)
    steps = from_square(table if exact else floats)
    if exact and len(steps.chance) > _MOST_FRACTIONS:
        raise too_long_for_fractions()
    chance = np.array([as_meant(p) for p in steps.chance], object) if exact else steps.chance
    steps = Steps(steps.size, steps.source, steps.target, chance)
    chance = chance / steps.total(steps.source, chance)[steps.source]
    return Source(names, Steps(steps.size, steps.source, steps.target, chance))


def _is_rounded(row: Numbers) -> bool:
    """Whether rounding to two or more decimal places explains how far its sum is from 1."""
    places = next((n for n in range(9) if np.allclose(row, row.round(n), 0, 1e-8)), 0)
    return places > 1 and bool(abs(row.sum() - 1) < np.count_nonzero(row) * 0.4999 / 10**places)


def _check_size(size: int) -> None:
    if size > MOST_DENSE:
        raise TooBig(f"A matrix can have up to {MOST_DENSE:,} states, and this has more.")


def _square(given: Any) -> Numbers:
    if hasattr(given, "toarray"):
        _check_size(max(given.shape))
        given = given.toarray()
    if isinstance(given, np.ndarray) and given.ndim == 2 and len(given) == len(given.T) > 0:
        _check_size(len(given))
        return np.asarray(given, None if given.dtype.kind in "iuf" else object)
    rows = _some(given)
    if not rows:
        raise TypeError(
            f"nb.Chain needs a game, or rows of chances {_EXAMPLE}; not {shown(given)}."
        )
    _check_size(len(rows))
    table = np.empty((len(rows), len(rows)), object)
    for number, row in enumerate(rows):
        if len(chances := _some(row)) != len(rows):
            raise ValueError(
                f"The matrix has {counted(len(rows), 'row')}, so each must be a list of"
                f" {counted(len(rows), 'chance')}, but row {number} is {shown(row)}."
            )
        table[number] = np.fromiter(chances, object)
    return table


def _some(things: Any) -> list[Any]:
    if isinstance(things, str | bytes | Mapping | set) or not np.iterable(things):
        return []
    return list(islice(things, MOST_DENSE + 1))


def _names(states: Any, size: int) -> tuple[Any, ...]:
    names = tuple(n.item() if isinstance(n, np.generic) else n for n in _some(states))
    if len(names) != size or not all(isinstance(name, Hashable) for name in names):
        raise ValueError(
            f"states must be a list of {counted(size, 'name')}, one a row, not {shown(states)}."
        )
    if len(set(names)) < size:
        twice = next(name for at, name in enumerate(names) if name in names[:at])
        raise ValueError(f"Two states are both called {shown(twice)}. Give each its own name.")
    return names


def _rows_of_dict(given: Mapping[Any, Any]) -> list[list[Any]]:
    _check_size(len(given))
    rows = []
    for state, row in given.items():
        if not isinstance(row, Mapping | Distribution):
            raise TypeError(
                f"The row for {shown(state)} must be a dict or a Die, not {shown(row)}."
            )
        chances = dict(row.items())
        for target in (target for target in chances if target not in given):
            hint = did_you_mean(target, (name for name in given if isinstance(name, str)))
            name = shown(target)
            raise ValueError(
                f"{shown(state)} leads to {name}, which has no row of its own.{hint}"
                f" If the chain stays there for good, add {name}: {{{name}: 1}}."
            )
        rows.append([chances.get(target, 0) for target in given])
    return rows


def _rows_of_frame(frame: Any) -> Any:
    names, columns = list(frame.index), list(frame.columns)
    if len(set(names)) == len(names) == len(columns):
        for keys in (names, [str(name) for name in names]):  # A CSV's headings are read as text.
            if set(keys) == set(columns):
                return frame[keys].to_numpy()
    raise ValueError(
        "The table's rows and columns must have the same names, each once, but its rows are"
        f" {shown(names)} and its columns {shown(columns)}. If its first column names the rows,"
        " read it with index_col=0."
    )


def _not_a_chance(state: object, target: object, value: object) -> ValueError:
    hint = " Leave out the quotes." if isinstance(value, str) else ""
    return ValueError(
        f"The chance of going from {shown(state)} to {shown(target)} must be a number from 0 to 1,"
        f" not {shown(value)}.{hint}"
    )


def _not_one(state: object, total: float, columns_do: bool) -> ValueError:
    hint = ""
    if columns_do:
        hint = " The columns add up to 1: swap rows and columns, so that each row is a 'from'."
    elif abs(total - 1) < 0.02:
        hint = " That is more than rounding would do: is one of them mistyped?"
    return ValueError(f"The chances from {shown(state)} add up to {total:.10g}, not 1.{hint}")
