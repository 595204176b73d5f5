"""Sparse matrices and graphs: by SciPy if it is there, and else by NumPy and a compiled loop.

This is the only module that imports SciPy. Pyodide may well be without it.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nbgames.engine.compiler import compiled
from nbgames.engine.primitives import bare
from nbgames.solvers.base.limits import MOST_WITHOUT_SCIPY, needs_scipy
from nbgames.solvers.markov.elimination import Numbers

try:
    from scipy import sparse
    from scipy.sparse import csgraph
    from scipy.sparse.linalg import splu
except ImportError:
    _found = False
else:
    _found = True

Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

_WORTH_COMPILING = 10_000  # Entries in a matrix.


def has_scipy() -> bool:
    """Whether SciPy is there to speed things up."""
    return _found


class Entries:
    """A matrix as a list of entries, which add up if they are in the same place."""

    def __init__(self, values: Numbers, rows: Indices, columns: Indices, height: int) -> None:
        self._values, self._rows, self._columns, self._height = values, rows, columns, height

    def __matmul__(self, vector: Numbers) -> Numbers:
        terms = vector[self._columns]
        terms *= self._values
        return np.bincount(self._rows, terms, self._height).astype(float, copy=False)


class _Rows:
    """The same, row by row, for the compiled loop."""

    def __init__(self, values: Numbers, rows: Indices, columns: Indices, height: int) -> None:
        order = np.argsort(rows, kind="stable")
        starts = np.searchsorted(rows[order], np.arange(height + 1)).astype(np.int32)
        self._table = values[order], columns[order].astype(np.int32), starts, height

    def __matmul__(self, vector: Numbers) -> Numbers:
        product = np.empty(self._table[-1])
        _multiply(*self._table, np.array(vector, float), product)
        return product


@compiled
def _multiply(values: Any, columns: Any, starts: Any, height: int, vector: Any, out: Any) -> None:
    values, columns, starts = bare(values), bare(columns), bare(starts)
    vector, out = bare(vector), bare(out)
    for row in range(height):
        total = 0.0
        for at in range(starts[row], starts[row + 1]):
            total += values[at] * vector[columns[at]]
        out[row] = total


def compile_multiplying() -> bool:
    """Compile the product of a matrix and a vector. False if it would run in plain Python."""
    real, whole = np.zeros(0), np.zeros(0, np.int32)
    return _multiply.wait_until_ready(real, whole, whole, 0, real, real)


def matrix(values: Numbers, rows: Indices, columns: Indices, shape: tuple[int, int]) -> Any:
    """A matrix of floats with these entries. All that it can be relied on for is `@ vector`."""
    if not _found:
        quick = len(values) > _WORTH_COMPILING and compile_multiplying()
        return (_Rows if quick else Entries)(values, rows, columns, shape[0])
    return sparse.csr_matrix((values, (rows, columns)), shape)


def spreader(targets: Numbers, chances: Numbers, size: int) -> Any:
    """The matrix whose column n has the `chances` in the rows `targets[n]`. It needs SciPy."""
    starts = np.arange(len(targets) + 1, dtype=np.int32) * len(chances)
    data = np.tile(chances, len(targets)), targets.ravel(), starts
    block = sparse.csr_matrix(data, (len(targets), size))
    block.sum_duplicates()
    return block.copy().T


class Factors:
    """SuperLU, pivoting on the diagonal so that tiny answers keep their relative accuracy.

    The matrix is the `diagonal` less the `chances` of the steps. It needs SciPy.
    """

    def __init__(
        self, diagonal: Numbers, chances: Numbers, source: Indices, target: Indices
    ) -> None:
        size = len(diagonal)
        whole = sparse.diags(diagonal) - matrix(chances, source, target, (size, size))
        options = {"SymmetricMode": True, "Equil": False}
        self._lu: Any = splu(whole.tocsc(), "COLAMD", diag_pivot_thresh=0, options=options)

    def gains(self, rewards: Numbers) -> Numbers:
        return np.asarray(self._lu.solve(rewards))

    def visits(self, start: Numbers) -> Numbers:
        return np.asarray(self._lu.solve(start, "T"))


def reached(size: int, source: Indices, target: Indices, root: int) -> Mask:
    """For each state, whether links lead to it from the root."""
    if _found:
        links = _links(size, source, target)
        mask = np.zeros(size, bool)
        mask[csgraph.breadth_first_order(links, root, return_predecessors=False)] = True
        return mask
    starts, targets = _lists(size, source, target)
    seen, queue = [False] * size, [root]
    seen[root] = True
    for state in queue:
        for other in targets[starts[state] : starts[state + 1]]:
            if not seen[other]:
                seen[other] = True
                queue.append(other)
    return np.array(seen)


def classes(size: int, source: Indices, target: Indices) -> Indices:
    """For each state, a number that it shares with those that it can go to and come from."""
    if _found:
        links = _links(size, source, target)
        return csgraph.connected_components(links, connection="strong")[1].astype(np.intp)
    # Tarjan's search. A state's `low` is its place in `open_`, counted from 1, or the earliest
    # place that it is known to lead back to. Once it has its class, it is `size` + 1 + the class.
    starts, targets = _lists(size, source, target)
    low, closed = [0] * size, size + 1
    open_: list[int] = []
    path = [(-1, 0, iter(range(size)))]
    while path:
        state, place, onward = path[-1]
        for other in onward:
            if not low[other]:
                open_.append(other)
                low[other] = len(open_)
                path.append((other, low[other], iter(targets[starts[other] : starts[other + 1]])))
                break
            if place and low[other] < low[state]:
                low[state] = low[other]
        else:
            path.pop()
            if place and low[state] == place:
                while len(open_) >= place:
                    low[open_.pop()] = closed
                closed += 1
            elif place:
                low[path[-1][0]] = min(low[path[-1][0]], low[state])
    return np.array(low, np.intp) - (size + 1)


def _links(size: int, source: Indices, target: Indices) -> Any:
    ends = source.astype(np.int32), target.astype(np.int32)
    return sparse.csr_matrix((np.ones(len(source)), ends), (size, size))


def _lists(size: int, source: Indices, target: Indices) -> tuple[list[int], list[int]]:
    """The targets in order of source, and where each source's begin."""
    if len(source) > MOST_WITHOUT_SCIPY:
        raise needs_scipy()
    order = np.argsort(source, kind="stable")
    return np.searchsorted(source[order], np.arange(size + 1)).tolist(), target[order].tolist()
