import nbgames as nb
from nbgames.course.two_dice import SHEET
from nbgames.experiments.horse_race import LENGTH
from tests.course.claims._worked import worked_claims

GIVEN = [
    "Run 1",
    "10,000 single throws",
    "10,000 whole races",
    '"horse 4 moves"',
    '"the number is 4"',
    "(1, 2) and (2, 1) are different cells, but (1, 1)",
    "the red die is a 6, before you bet on a total of at least 10",
    "Seeing the red 6",
]


def claims():
    die = nb.Die(6)
    total, cells = die + die, len(die.pair())
    race = nb.Experiment("horse race").theory
    horses, best = list(race), race.mode
    yield f"numbered {horses[0]} to {horses[-1]}"
    yield f"take {LENGTH} steps"
    yield f"Each of the {len(die)} red faces can go with each of the {len(die)} blue faces"
    yield f"{len(die)} × {len(die)} = {cells} equally likely"
    yield f"| Horse | {' | '.join(map(str, horses))} |"
    yield f"| Cells | {' | '.join(str(cells * total[horse]) for horse in horses)} |"
    yield f"Horse {total.mode} has the longest diagonal"
    yield f"chance {cells * total[best]}/{cells} = {total[best]}"
    yield from (f"horse {horse} never leaves the start" for horse in horses if not total[horse])
    yield f"Horse {best} gets {total[best].percent} of the throws, yet it wins {race[best].percent}"
    yield f"Horse 2 gets {total[2].percent} of the throws"
    yield f"about 1 race in {round(round(1 / race[2]), -3):,}"
    yield f"the best horse {'loses' if race[best] < 0.5 else 'wins'} more races"
    yield f"The favourite loses {1 - race[best]:percent}"

    game = nb.SpiderAndFly()
    space = nb.SampleSpace(game, a="spider", b="number die is 4")
    a, b, both, either = map(space.chance, ("A", "B", "A and B", "A or B"))
    assert space.independent
    yield f"there are {len(game.start().chances)} cells"
    yield f"{a} × {b} = {both} exactly"
    a, b, both, either = (cells * chance for chance in (a, b, both, either))
    yield f"A has {a} of the {cells} cells and B has {b}, but adding them counts the {both} in"
    yield f"{a}/{cells} + {b}/{cells} − {both}/{cells} = {either}/{cells}"
    yield f"The other {cells - either} cells"

    space = nb.SampleSpace(a="first die is 6", b="total is at least 10")
    a, b, both, given = map(space.chance, ("A", "B", "A and B", "B | A"))
    yield f"{'Yes' if space.independent else 'No'}. Both happen in {cells * both} of the {cells}"
    yield f"multiplying gives {a} × {b} = {a * b}"
    yield f"from {b} to {given}"

    low, high = [1, 2, 2, 3, 3, 4], [1, 3, 4, 5, 6, 8]
    assert nb.Die(low) + nb.Die(high) == total
    yield f"the faces {str(low)[1:-1]} and another has {str(high)[1:-1]}"
    yield f"Adding gives {die.chance([2, 4, 6]) + die.chance(range(2, 7))}"
    yield from worked_claims(SHEET)
