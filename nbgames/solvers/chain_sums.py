"""A chain's powers, and its shares of time in the long run."""

import math
import sys
from fractions import Fraction

import numpy as np

from nbgames.solvers.base.limits import (
    MOST_ARITHMETIC,
    MOST_SWEEPING,
    TooBig,
    too_long_for_fractions,
)
from nbgames.solvers.chain_sources import MOST_DENSE
from nbgames.solvers.markov.elimination import Numbers, fraction_cost
from nbgames.solvers.markov.steps import Indices, Mask, Steps, Walk
from nbgames.solvers.markov.timing import TINY

# Products of whole matrices are 100 times as quick, except in Pyodide, whose NumPy has no BLAS.
_MOST_IN_PRODUCTS = MOST_SWEEPING * (1 if sys.platform == "emscripten" else 100)


def square(steps: Steps) -> Numbers:
    """The whole matrix."""
    if steps.size > MOST_DENSE:
        raise TooBig(
            f"This chain has {steps.size:,} states, and a whole matrix can have {MOST_DENSE:,}."
            " Ask for one row, with .after(1, start=...), or for one chance, with chain[a, b]."
        )
    matrix = np.tile(steps.numbers(), (steps.size, 1))
    matrix[steps.source, steps.target] = steps.chance
    return matrix


def power(steps: Steps, count: int) -> Numbers:
    """The matrix of so many steps, by repeated squaring."""
    base = square(steps)
    products = steps.size**3 * (count.bit_length() + count.bit_count())
    if steps.exact:
        scale = math.lcm(*{chance.denominator for chance in steps.chance})
        digits = count * math.log2(scale) / 90
        if (products / 8 + 10 * steps.size**2) * (1 + digits**1.5) > MOST_ARITHMETIC:
            raise too_long_for_fractions()
        wholes = np.frompyfunc(int, 1, 1)(base * scale)
        return np.asarray(np.linalg.matrix_power(wholes, count) * Fraction(1, scale**count))
    if products > _MOST_IN_PRODUCTS:
        raise TooBig("That is too many steps for so large a chain. Try fewer, or .stationary().")
    result = np.eye(steps.size)
    while count:
        if count & 1:
            result = _product(result, base)
        if count := count >> 1:
            base = _product(base, base)
    return result


def _product(first: Numbers, second: Numbers) -> Numbers:
    """Rows are put back to a sum of 1, since squaring would double their rounding every time."""
    product = first @ second
    product[product < TINY] = 0
    return np.asarray(product / product.sum(axis=1, keepdims=True))


def after(steps: Steps, spread: Numbers, count: int) -> Numbers:
    """Where a spread of chance is after so many steps."""
    links = len(steps.source)
    if count > max(1_000, steps.size * 4) or count * links > MOST_SWEEPING:
        if steps.size > MOST_DENSE:
            raise TooBig("That is too many steps for so large a chain. Try fewer.")
        return np.asarray(spread @ power(steps, count))
    if not steps.exact:
        onward = steps.matrix(forwards=True)
        for _ in range(count):
            spread = onward @ spread
            spread[spread < TINY] = 0
        return spread
    work = 0.0
    for _ in range(count):
        spread = steps.forward(spread)
        size = max(chance.denominator for chance in spread)
        work += steps.size + spread.astype(bool)[steps.source].sum() * fraction_cost(size)
        if work > MOST_ARITHMETIC:
            raise too_long_for_fractions()
    return spread


def shares_of_time(steps: Steps, classes: Indices, recurrent: Mask) -> Numbers:
    """Each recurrent state's share within its class: its visits between two to the class's hub.

    The hub is a busy state, since the visits between two to a very rare one might overflow.
    """
    inside = steps.only(recurrent[steps.source])
    busiest = np.argsort(-after(inside.floats(), np.ones(steps.size), 500), kind="stable")
    hubs = steps.numbers(busiest[np.unique(classes[busiest], return_index=True)[1]])
    visits = Walk(inside, hubs[inside.target] == 0).visits(hubs)
    shares = visits / steps.total(classes, visits)[classes]
    return np.where(recurrent, shares, steps.numbers())
