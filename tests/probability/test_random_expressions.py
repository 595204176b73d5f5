"""Random expressions in dice and bags, against a list of every case and against icepool."""

import math
import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

import icepool
import pytest

from nbgames import Bag, Die

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


class Three(NamedTuple):
    """One expression as our die, as icepool's, and as a list of equally likely cases."""

    ours: Die
    theirs: icepool.Die
    cases: list


def faces(chooser):
    cases = chooser.choices(range(1, 7), k=chooser.randint(2, 4))
    return Three(Die(cases), icepool.Die(cases), cases)


def drawn(chooser):
    things, times = chooser.choices(range(1, 5), k=5), chooser.randint(1, 3)
    replace, bag = chooser.random() < 0.5, Bag(things)
    runs = list(product(things, repeat=times) if replace else permutations(things, times))
    hands = bag.draw(times, replace=replace, ordered=False)
    typed = chooser.choices(things, k=times)
    same = Fraction(sum(sorted(run) == sorted(typed) for run in runs), len(runs))
    assert hands[tuple(typed)] == hands.chance(typed) == same
    pool = icepool.Die(things).pool(times) if replace else icepool.Deck(things).deal(times)
    if chooser.random() < 0.5:
        return Three(hands.map(sum), pool.sum(), list(map(sum, runs)))
    counts = [run.count(things[0]) for run in runs]
    theirs = pool.keep_outcomes([things[0]]).size()
    return Three(bag.count(things[0], times, replace=replace), theirs, counts)


def expression(chooser, depth):
    if not depth:
        return chooser.choice([faces, faces, drawn])(chooser)
    (ours, theirs, cases), other = expression(chooser, depth - 1), faces(chooser)
    middle, size = chooser.choice(cases), len(other.cases)
    match chooser.randrange(8 if len(cases) < 40 else 6):
        case 0:
            sign = chooser.choice([operator.add, operator.sub, operator.mul, operator.mod])
            both = [sign(x, y) for x, y in product(cases, other.cases)]
            return Three(sign(ours, other.ours), sign(theirs, other.theirs), both)
        case 1:
            by = chooser.choice([2, 5, 10])
            shrunk = [Fraction(x, by) for x in cases]
            return Three(ours / by, theirs.map(lambda x: Fraction(x, by)), shrunk)
        case 2:
            tenths = chooser.choice([ours * 0.1, ours.map(lambda x: x * 0.1)])
            shrunk = [Fraction(x, 10) for x in cases]
            return Three(tenths, theirs.map(lambda x: Fraction(x, 10)), shrunk)
        case 3:
            kept = ours.given(lambda x: x >= float(middle))
            likewise = theirs.reroll(lambda x: x < middle, depth="inf")
            return Three(kept, likewise, [x for x in cases if x >= middle])
        case 4:
            again = ours.map(lambda x: other.ours if x == float(middle) else x)
            both = [y if x == middle else x for x, y in product(cases, other.cases)]
            return Three(again, theirs.map({middle: other.theirs}), both)
        case 5:
            either = cases * size + other.cases * len(cases)
            return Three(Die([ours, other.ours]), icepool.Die([theirs, other.theirs]), either)
        case 6:
            return Three(ours.total(2), theirs + theirs, list(map(sum, product(cases, cases))))
    counts = [pair.count(middle) for pair in product(cases, cases)]
    return Three(ours.count(float(middle), 2), theirs.count(2, [middle]), counts)


@pytest.mark.parametrize("seed", range(6))
def test_three_ways_agree(seed):
    chooser = random.Random(seed)
    for _ in range(50):
        ours, theirs, cases = expression(chooser, chooser.randint(1, 4))
        chances = {x: Fraction(n, len(cases)) for x, n in Counter(cases).items()}
        assert len(ours.weights) == len(chances)
        for x, chance in chances.items():
            assert ours[x] == ours[float(x)] == theirs.probability(x) == chance
        some = chooser.sample(sorted(chances), math.ceil(len(chances) / 2))
        typed = chooser.choice([list, set, iter])(map(float, some))
        assert ours.chance(typed) == sum(map(chances.get, some))
        cut = some[0]
        below = ours.chance(lambda x, cut=float(cut): x <= cut)
        assert (
            below == theirs.probability("<=", cut) == sum(chances[x] for x in chances if x <= cut)
        )
        assert ours.mean == Fraction(sum(cases), len(cases))
