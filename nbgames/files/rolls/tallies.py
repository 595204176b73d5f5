"""The evidence that a table holds tallies, and which of its lines are the tallies."""

import re
from collections.abc import Sequence
from itertools import pairwise, permutations

from nbgames.files.grids import whole
from nbgames.files.rolls.arithmetic import Texts, counts_up, follows, is_orderly, made_of, numbers
from nbgames.files.rolls.cells import SUMMARIES, corner_kind, heading, stem, tally
from nbgames.files.rolls.table import MOST_COMPARED, Line, Table, mostly

_PLACED = re.compile(r"\d(?!\d|['’]?s)")
#: Several words that are no name, such as "My guess".
_PHRASE = re.compile(r" [a-z]+$")
_OF_LINES = ("sum", "mean", "median", "highest", "lowest")


def is_tally(table: Table, corner: str, labels: Texts, lines: Sequence[Texts]) -> bool | None:
    """Whether the labels are outcomes, and each line has counts of them. None if nothing says."""
    outcomes, kind = table.outcomes, corner_kind(corner)
    found = {outcomes.named(label) for label in labels} - {None}
    complete, cells = len(found) == len(outcomes.all), [x for line in lines for x in line if x]
    if len(found) < len(labels) or len(found) < 2 or not cells:
        nearly = len(labels) == len(outcomes.all) == len(found) + 1 > 3  # The slip will be named.
        return nearly and kind in ("name", "outcome", "count") and not counts_up(labels)
    if table.layout or kind == "count":
        return table.layout in (None, "tallies", "running")
    strays = sum(not outcomes.several(text) for text in cells)
    level = len(lines) * (len({sum(numbers(line)) for line in lines}) == 1)
    if not any(map(_PLACED.search, labels)):
        plural = all(re.search(r"s\b", label) for label in labels)
        doubtful = None if len(labels) > 3 and outcomes.are_listed(labels) else False
        return any(numbers(cells)) and (bool(strays or plural) or doubtful)
    if None in map(whole, labels):  # Such as "Face 1", or "Roll 1".
        if not complete or heading(labels[0]) in ("roll", "name"):
            return False
        sure = strays > 1 or heading(labels[0]) == "count"
        return sure or (None if strays or level > 1 else False)
    in_order, gaps = is_orderly(labels) or is_orderly(labels[::-1]), not counts_up(labels)
    if kind in ("name", "outcome") and (complete or gaps):
        sure = bool(strays or gaps) if kind == "name" else complete or in_order
        return sure or level > 2 or None
    if in_order and (complete or (gaps and len(labels) > (3 if strays > 1 else 4))):
        return bool(strays) or level > 2 or None
    return False


def _settled(table: Table, tallied: bool | None, as_rolls: str) -> bool:
    if tallied is None:
        answers = {"tallies": "They are tallies", as_rolls: "They are single rolls"}
        table.ask_layout("these could be tallies of the outcomes, or single rolls.", answers)
    return tallied is not False


def across(table: Table) -> bool:
    """Settle tallies with a column for each outcome, if that is what the table holds."""
    outcomes, free, chosen = table.outcomes, table.having("", "counts"), table.having("counts")
    if not table.header and table.having("names") and len(free) == len(outcomes.all):
        strays = [text for c in free for text in c.filled if not outcomes.several(text)]
        if table.layout == "tallies":
            for column, outcome in zip(free, outcomes.all, strict=True):
                column.title = str(outcome)
        elif not table.layout and len(strays) > 1 and None not in map(tally, strays):
            doubt = "there are no headings. Does each row count every outcome, in order?"
            table.ask_layout(doubt, {"tallies": "They are tallies, in order"})
    bare = [c for c in free if c.title in outcomes or whole(c.title) is not None]
    columns = bare if len(bare) > 1 else [c for c in free if outcomes.named(c.title) is not None]
    if not (table.layout or chosen):
        columns = [c for c in columns if c.kind != "roll" or c.title.endswith("s")]
    if len(bare) + 1 == len(outcomes.all) == len(free) > 3:
        columns = free
    if not columns or table.having("outcomes"):
        return False
    lines = list(zip(*(column.cells for column in columns), strict=True))
    if not chosen and len(columns) > 1:
        corners = ["name" for c in table.columns if c.kind == "name"]
        corners += [c.title for c in table.having("names")]
        corners += [x for x in table.columns[0].cells if heading(x, True) == "count"]
        tallied = is_tally(table, [*corners, ""][0], [c.title for c in columns], lines)
        if not _settled(table, tallied, "rows"):
            return False
    elif not chosen:  # "Sixes" may itself be the result, as in "how many sixes in ten rolls?"
        is_result = "0" in outcomes or len(outcomes.all) > 20 or _PLACED.search(columns[0].title)
        beside = any(c.kind in ("roll", "outcome") and table.fits(c) for c in free)
        if is_result or beside or None in map(whole, columns[0].filled):
            return False
    for column in columns:
        column.settle("counts")
    _trials(table, columns, [sum(numbers(line)) for line in lines])
    return True


def _trials(table: Table, columns: list[Line], sums: list[int]) -> None:
    """The number of trials gives the count of one last outcome, and may show running totals."""
    counted = {None, *(table.outcomes.named(column.title) for column in columns)}
    for column in table.having(""):
        trials = numbers(column.cells)
        room = all(map(int.__ge__, trials, sums)) and len(columns) == len(table.outcomes.all) - 1
        if trials == sums:
            column.settle("skip", "their sum")
        elif any(trials) and table.outcomes.named(column.title) not in counted:
            table.ask(column, f"{column.name} could be one more count.", {"counts": "Count it"})
        elif room and not table.having("trials", "?"):
            if column.kind or len(set(trials)) == 1 < len(trials):
                column.settle("trials")
            doubt = f"is {column.name} the number of trials in each row?"
            table.ask(column, doubt, {"trials": "It is the number of trials"})
    out_of = [numbers(column.cells) for column in table.having("trials")]
    rising = all(a < b for a, b in pairwise([*out_of, sums][0])) and len(sums) > 1
    rising &= all(a <= b for column in columns for a, b in pairwise(numbers(column.cells)))
    people = any(len({stem(x) or x for x in c.cells}) > 1 for c in table.having("names"))
    if len(columns) == 1 and not (table.having("trials", "?") or columns[0].why):
        doubt = f"only {columns[0].name} is counted. Add a column for each other outcome."
        table.ask_layout(doubt, {})
    elif rising and not (table.layout or people):
        if any(column.kind == "running" for column in columns):
            table.layout = "running"
        elif len(sums) > 2 or out_of:
            answers = {"running": "They are running totals", "tallies": "Each row is a new run"}
            table.ask_layout("each row could include the rows above it, or be a new run.", answers)


def down(table: Table) -> bool:
    """Settle tallies with a row for each outcome, if that is what the table holds."""
    free = [column for column in table.having("", "counts") if column.filled]
    counts = [column for column in free if column.role or column.kind == "count"]
    if not (labels := next(iter(table.having("outcomes")), None) or _labels(table, free, counts)):
        return False
    labels.settle("outcomes")
    for column in table.having("", "names"):
        is_before = column.place < labels.place and not column.why
        if is_before and column not in counts and counts_up(column.cells):
            column.role, column.why = "skip", "row numbers"
        elif column not in counts and not mostly(tally(x) is not None for x in column.filled):
            column.settle("skip", "not counts")
    weigh_lines(table, [c for c in free if c.role in ("", "counts")], labels.cells, "counts")
    guessed = [c for c in table.having("counts") if not c.why]
    if any(_PHRASE.search(c.title) for c in guessed) and not all(c.kind for c in guessed):
        table.guessed(guessed)
    return True


def _labels(table: Table, free: list[Line], counts: list[Line]) -> Line | None:
    """The column that lists the outcomes."""
    outcomes = table.outcomes
    others = [c for c in free if c not in counts[-1:] and not c.role]
    fit = [c for c in others if mostly(text in outcomes for text in c.cells)]
    headed = [c for c in others if corner_kind(c.title) == "outcome"]
    listing = [c for c in fit if outcomes.are_listed(c.cells)]
    if counts and table.layout in (None, "tallies") and stem(counts[-1].title) is None:
        headed = headed or [c for c in others if c.kind == "outcome"]
        before = [c for c in fit if c.place < counts[0].place]
        is_series = sum(stem(c.title) is not None for c in fit) > 1
        return None if is_series else next(iter(headed or listing[-1:] or before[-1:] or fit), None)
    if not (labels := next(iter([c for c in listing if c in headed] or fit), None)):
        return None
    rest = [c for c in free if c.place > labels.place and mostly(map(tally, c.filled))]
    rolled = [c for c in rest if heading(c.title, True) in ("roll", "outcome")]
    has_rolls = any(mostly(map(outcomes.several, c.filled)) for c in rolled)
    if not rest or (has_rolls and labels not in headed and not table.layout):
        return None
    if table.having("names") and not table.layout:
        is_sure = labels in listing and (labels in headed or not table.fits(rest[0]))
        return labels if is_sure else None
    pairs = permutations([c.cells for c in rest[:4]], 2)
    rises = is_orderly(labels.cells) and len(set(labels.cells)) == len(labels.cells)
    if rises and any("×" in follows(*pair, labels.cells) for pair in pairs):
        return labels
    tallied = is_tally(table, labels.title, labels.cells, [c.cells for c in rest])
    return labels if _settled(table, tallied, "columns" if table.header else "list") else None


def _includes(counts: Texts, before: list[Texts]) -> bool:
    """Whether a tally repeats the only other, or tops them all by far, as a total would."""
    mine, others = numbers(counts), list(map(numbers, before))
    tops = all(all(map(int.__ge__, mine, x)) and sum(mine) >= 1.25 * sum(x) for x in others)
    return others == [mine] or (tops and bool(others))


def weigh_lines(table: Table, lines: list[Line], labels: Texts, role: str) -> None:
    """Of rows or columns that could each be a tally, leave out those that were worked out."""
    cells = {line: table.results(line) for line in lines}
    people = role == "count" and any(c.kind == "name" for c in table.having("names"))
    headed = [x for x in lines if not people and heading(x.title, True) == "count"]
    # Of tally marks and their number, the number counts.
    filled = (x for x in reversed(headed) if any(cells[x]))
    known = max(filled, key=lambda x: any(map(whole, cells[x])), default=None)
    uneven = any(texts != texts[::-1] for texts in cells.values())
    kept: list[Texts] = []
    since = 0
    for line in sorted(lines, key=lambda line: line is not known):
        mine, kind = cells[line], line.kind
        is_summary = kind in SUMMARIES and (len(lines) > 1 or kind != "total")
        sound, is_long = None not in map(tally, mine), len(mine) > 3
        parts = [cells[other] for other in lines[1:]] if line is lines[0] else kept[since:]
        way, doubt, by_luck = "", "", False
        if len(lines) < MOST_COMPARED or line is lines[-1]:
            way = made_of(mine, parts, _OF_LINES) or made_of(mine, kept, _OF_LINES)
        surely = is_summary or not sound or (way == "sum" and is_long and sum(numbers(mine)) >= 20)
        sources = [follows(mine, other, labels) for other in kept[:3] if not people]
        later = (follows(mine, cells[other], labels) for other in lines[:5] if not people)
        sources += [how for how in later if "×" in how]
        if is_long and line in lines[-3:] and len(kept) > 1:
            sums = [str(sum(numbers(each))) for each in zip(*kept, strict=True)]
            sources.append(follows(mine, sums, labels))
        beside = known if line is not known else None
        is_marks, is_flat = sound and not any(map(whole, mine)), len(set(mine)) == 1
        is_even = is_long and uneven and mine == mine[::-1] and any(numbers(mine))
        if beside and (is_marks or numbers(mine) == numbers(cells[beside])):
            line.settle("skip", "the same counts")
        elif how := next(filter(None, sources), "") or (surely and way and f"{way} of the others"):
            line.settle("skip", f"the {how}")
        elif is_summary and (role == "counts" or not sound):
            line.settle("skip", "a summary")
        elif beside and not mostly(tally(text) is not None for text in mine):
            line.settle("skip", "not counts")
        elif way and (line in lines[-3:] if is_long else way == "sum" and line is lines[-1]):
            by_luck = way != "sum" and sum(numbers(mine)) < 10
            doubt = f"could be a pupil, or the {way} of the others."
        elif is_summary or (beside and stem(line.title) is None):
            doubt = "could be more results, or be worked out from them."
        elif is_even and (is_flat or not (people or known)):
            by_luck = bool(people or known) or (len(mine) < 7 and not is_flat)
            doubt = "is so even that it could be the theory, and not results."
        elif is_long and line is lines[-1] and _includes(mine, kept):
            by_luck, doubt = True, "could include the results before it."
        if doubt and not by_luck:
            table.ask(line, f"{line.name} {doubt}", {role: "Count it"})
        elif doubt and not line.role:
            table.caution = f"{line.name} is counted, but {doubt}"
        if line.role in ("", role):
            kept.append(mine)
        elif way:
            since = len(kept)
        line.settle(role if role == "counts" else "")
