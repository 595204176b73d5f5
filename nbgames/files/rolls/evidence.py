"""Gives each row and column of a table its role, or a question if the evidence does not say."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from nbgames._checks import as_whole, shown
from nbgames.files.grids import keyword, whole
from nbgames.files.rolls.arithmetic import Texts, counts_up, follows, is_orderly, made_of
from nbgames.files.rolls.cells import heading, stem, tally
from nbgames.files.rolls.table import Line, Table, mostly

_SUMMARIES = ("total", "aside", "running")
_TIME = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d\d|\d\d?:\d\d")
_NUMBERED = re.compile(r"(.*?[^\W\d])[\W_]*(\d{1,9})")
_PLACED = re.compile(r"\d(?!\d|['’]?s)")
_PUPIL = {"count": "Count it"}
#: Only so many lines are each compared with those before them.
_MOST_COMPARED = 200


def weigh(table: Table, chosen: Mapping[Any, str], ours: str) -> None:
    """Settle all that has no role yet. In a file that we wrote, the columns' role is `ours`."""
    _frame(table)
    table.make_columns(chosen)
    for at, column in enumerate(table.columns if ours else ()):
        column.settle(ours if at else "names", "saved by nbgames")
    if table.body:
        _names(table)
        if table.having("rolls", "dice") or not (_tallies_across(table) or _tallies_down(table)):
            _rolls(table)
        for column in table.having(""):
            column.settle("skip", "not results" if column.filled else "empty")
        _rows(table)


def _frame(table: Table) -> None:
    """The titles, the headings, and the rows whose first cell says that they are no results."""
    for row in table.rows:
        if not "".join(row.cells).strip("-–=_ "):
            row.settle("skip", "a line")
    table.header = next((row for row in table.rows if row.role == "headings"), None)
    if table.header:
        for row in table.rows[: table.rows.index(table.header)]:
            row.settle("skip", "a title")
    else:
        table.skip_titles()
        if table.body and not table.body[0].role and _is_header(table, *table.body):
            table.header = table.body[0]
            table.header.settle("headings")
    body, is_data, header = table.body, table.outcomes.is_data, table.header
    for row in body:
        if header and keyword(row.title) == keyword(header.title) and not is_data(row.title):
            if list(map(keyword, row.cells)) == list(map(keyword, header.cells)):
                row.settle("skip", "the headings again")
            elif heading(row.title) == "name" and stem(row.title) is None:
                table.ask(
                    row, "these look like new headings. Give each table its own file.", _PUPIL
                )
        elif len(body) > 1 and heading(row.title, True) in _SUMMARIES:
            row.settle("skip", "a summary")
    *above, last = table.body or [table.rows[0]]
    if len(above) > 1 and not is_data(last.cells[0]) and all(is_data(r.cells[0]) for r in above):
        first = next((at for at, text in enumerate(last.cells) if is_data(text)), 0)
        way = made_of([last.cells[first]], [[r.cells[first]] for r in above], ("sum", "mean"))
        if way and first and (last.cells[0] or last.cells[first] not in table.outcomes):
            last.settle("skip", f"the {way} of the rows above")


def _is_header(table: Table, top: Line, *body: Line) -> bool:
    outcomes = table.outcomes
    corner, *rest = top.cells[min(row.cells.index(row.title) for row in (top, *body)) :]
    rest = [text for text in rest if text]
    if not any(map(outcomes.is_data, top.cells)):
        return len(rest) > 1 or not outcomes.is_slip(top.filled[-1])
    if any(_corner(text) == "name" for text in top.cells[:200]):
        return True
    if (not corner or len(rest) > 6) and counts_up(rest) and not outcomes.is_data(corner):
        return True
    places = [at for at, text in enumerate(top.cells) if outcomes.is_data(text)]
    labels, lines = [top.cells[at] for at in places], [[r.cells[at] for at in places] for r in body]
    if len(labels) == 1 and whole(labels[0]) is None and body:
        return all(whole(text) is not None for (text,) in lines if text) and table.width > 1
    return bool(body) and _is_tally(table, corner, labels, lines) is not False


def _corner(text: str) -> str | None:
    """The kind of a first cell, if it is surely a heading: `Group 1` and `Class` name a row."""
    return None if stem(text) is not None or keyword(text) == "class" else heading(text, True)


def _is_tally(table: Table, corner: str, labels: Texts, lines: Sequence[Texts]) -> bool | None:
    """Whether the labels are outcomes, and each line has counts of them. None if nothing says."""
    outcomes, kind = table.outcomes, _corner(corner)
    found = {outcomes.named(label) for label in labels} - {None}
    complete, cells = len(found) == len(outcomes.all), [x for line in lines for x in line if x]
    if len(found) < len(labels) or len(found) < 2 or not cells:
        nearly = len(labels) == len(outcomes.all) == len(found) + 1 > 3  # The slip will be named.
        return nearly and kind in ("name", "outcome", "count") and not counts_up(labels)
    if table.layout or kind == "count":
        return table.layout in (None, "tallies", "running")
    strays = sum(not outcomes.several(text) for text in cells)
    level = len({sum(tally(text) or 0 for text in line) for line in lines}) == 1 < len(lines)
    if not any(_PLACED.search(label) for label in labels):
        plural = all(re.search(r"s\b", label) for label in labels)
        return any(map(tally, cells)) and bool(strays or plural)
    if any(whole(label) is None for label in labels):  # Such as "Face 1", or "Roll 1".
        if not complete or heading(labels[0]) in ("roll", "name"):
            return False
        sure = strays > 1 or heading(labels[0]) == "count"
        return sure or (None if strays or level else False)
    in_order = is_orderly(labels) or is_orderly(labels[::-1])
    if kind in ("name", "outcome") and (complete or not counts_up(labels)):
        by_kind = kind == "outcome" and (complete or in_order)
        sure = by_kind or (kind == "name" and (strays or not counts_up(labels)))
        return True if sure or (level and len(lines) > 2) else None
    if in_order and (complete or (strays > 1 and len(labels) > 3 and not counts_up(labels))):
        return True if strays or (level and len(lines) > 2) else None
    return False


def _ask_if_tally(table: Table, tallied: bool | None, as_rolls: str) -> bool:
    if tallied is None:
        answers = {"tallies": "They are tallies", as_rolls: "They are single rolls"}
        table.ask_layout("these could be tallies of the outcomes, or single rolls.", answers)
    return tallied is not False


def _names(table: Table) -> None:
    """The columns that say whose a row is, or that are plainly beside the point."""
    outcomes, free = table.outcomes, [c for c in table.having("") if c.filled]
    named = [c for c in free if heading(c.title) == "name" and not re.search(r"\d", c.title)]
    named = [c for c in named if heading(c.title, True) or not all(map(outcomes.is_data, c.filled))]
    named.sort(key=lambda c: (keyword(c.title) == "class", all(map(outcomes.is_data, c.filled))))
    best = [c for c in named if "name" in c.title.lower()] or named[:1]
    for column in named:
        wanted = column in best and all(c in best for c in table.having("names"))
        column.settle(*(("names", "") if wanted else ("skip", "a label")))
    for column in free:
        if mostly(_TIME.match(text) for text in column.filled):
            column.settle("skip", "dates or times")
        elif heading(column.title) == "aside" and len(free) > 1:
            column.settle("skip", "not results")
        elif len(free) > 1 and all(heading(x, True) == "roll" and stem(x) for x in column.cells):
            column.settle("skip", "row numbers")
    for column in [c for c in free if not c.role][:-1]:
        wordy = mostly(text and not outcomes.is_data(text) for text in column.cells)
        wordy &= not all(tally(text) is not None for text in column.cells) or column is free[0]
        if table.having("names") or not (wordy or counts_up(column.cells)):
            break
        if wordy and heading(column.title, True) != "outcome":
            column.settle("names")


def _tallies_across(table: Table) -> bool:
    """Tallies with a column for each outcome."""
    outcomes, free = table.outcomes, table.having("", "counts")
    if not table.header and table.having("names") and len(free) == len(outcomes.all):
        strays = [text for c in free for text in c.filled if not outcomes.several(text)]
        if table.layout == "tallies":
            for column, outcome in zip(free, outcomes.all, strict=True):
                column.title = str(outcome)
        elif not table.layout and len(strays) > 1 and all(tally(x) is not None for x in strays):
            doubt = "there are no headings. Does each row count every outcome, in order?"
            table.ask_layout(doubt, {"tallies": "They are tallies, in order"})
    bare = [c for c in free if c.title in outcomes or whole(c.title) is not None]
    columns = bare if len(bare) > 1 else [c for c in free if outcomes.named(c.title) is not None]
    if not (table.layout or table.having("counts")):
        columns = [c for c in columns if heading(c.title) != "roll" or not _PLACED.search(c.title)]
    if len(bare) + 1 == len(outcomes.all) == len(free) > 3:
        columns = free
    if not columns or table.having("outcomes"):
        return False
    lines = list(zip(*(column.cells for column in columns), strict=True))
    if len(columns) > 1:
        corner = "name" if any(heading(c.title) == "name" for c in table.columns) else ""
        corner = next((c.title for c in table.columns if heading(c.title, True) == "count"), corner)
        corner = corner or next((c.title for c in table.having("names")), "")
        tallied = _is_tally(table, corner, [c.title for c in columns], lines)
        if not (_ask_if_tally(table, tallied, "rows") or table.having("counts")):
            return False
    elif not table.having("counts") and (
        stem(columns[0].title) not in (None, "s")
        or not 1 < len(outcomes.all) < 21
        or "0" in outcomes
        or not all(whole(text) is not None for text in columns[0].filled)
        or any(heading(c.title) in ("roll", "outcome") and _are_rolls(table, c) for c in free)
    ):
        return False
    sums = [sum(tally(text) or 0 for text in line) for line in lines]
    for column in columns:
        column.settle("counts")
    for column in table.having(""):
        numbers = [whole(text) or 0 for text in column.cells]
        room = all(map(int.__ge__, numbers, sums)) and len(columns) == len(outcomes.all) - 1
        if numbers == sums:
            column.settle("skip", "the sum of the counts")
        elif room and not table.having("trials", "?"):
            if heading(column.title) or len(set(numbers)) == 1 < len(numbers):
                column.settle("trials")
            doubt = f"is {shown(column.title)} the number of trials in each row?"
            table.ask(column, doubt, {"trials": "It is the number of trials"})
    trials = [[whole(text) or 0 for text in c.cells] for c in table.having("trials")] or [sums]
    rising = all(a < b for a, b in pairwise(trials[0])) and len(sums) > 1
    rising &= all((tally(a) or 0) <= (tally(b) or 0) for c in columns for a, b in pairwise(c.cells))
    people = any(len({stem(x) or x for x in c.cells}) > 1 for c in table.having("names"))
    if len(columns) == 1 and not (table.having("trials", "?") or columns[0].why):
        doubt = f"only {shown(columns[0].title)} is counted. Add a column for each other outcome."
        table.ask_layout(doubt, {})
    elif rising and not (table.layout or people):
        if any(heading(c.title) == "running" for c in columns):
            table.layout = "running"
        elif len(sums) > 2 or table.having("trials"):
            answers = {"running": "They are running totals", "tallies": "Each row is a new run"}
            table.ask_layout("each row could include the rows above it, or be a new run.", answers)
    return True


def _tallies_down(table: Table) -> bool:
    """Tallies with a row for each outcome."""
    outcomes, free = table.outcomes, [c for c in table.having("", "counts") if c.filled]
    counts = [c for c in free if c.role or heading(c.title) == "count"]
    others = [c for c in free if c not in counts[-1:] and not c.role]
    fit = [c for c in others if mostly(text in outcomes for text in c.cells)]
    headed = [c for c in others if heading(c.title) == "outcome" and stem(c.title) is None]
    if not table.having("outcomes"):
        if counts and table.layout in (None, "tallies") and stem(counts[-1].title) is None:
            before = [c for c in fit if table.columns.index(c) < table.columns.index(counts[0])]
            whole_set = [
                c
                for c in fit
                if sorted(map(keyword, c.cells))
                == sorted(keyword(str(x)) for x in outcomes.all[:200])
            ]
            named = [c for c in fit if heading(c.title) == "roll"]
            labels = next(iter(headed or whole_set or before[-1:] or named or fit), None)
            if labels is None or sum(stem(c.title) is not None for c in fit) > 1:
                return False
        else:
            if len(fit) > 1 and counts_up(fit[0].cells) and not fit[0].title and fit[1] in headed:
                fit = fit[1:]
            labels = next(iter(fit), None)
            rest = [c for c in free if c is not labels and mostly(map(tally, c.filled))]
            rolled = labels not in headed and any(
                heading(c.title, True) in ("roll", "outcome")
                and mostly(map(outcomes.several, c.filled))
                for c in rest
            )
            if (
                not (labels and rest)
                or (table.having("names") and not table.layout)
                or (rolled and not table.layout)
            ):
                return False
            tallied = _is_tally(table, labels.title, labels.cells, [c.cells for c in rest])
            if not _ask_if_tally(table, tallied, "columns" if table.header else "list"):
                return False
        labels.settle("outcomes")
    labels = table.having("outcomes")[0]
    for column in table.having("names"):
        if counts_up(column.cells) and not column.why:
            column.role, column.why = "skip", "row numbers"
    for column in free:
        if column.cells == labels.cells or (
            counts_up(column.cells)
            and column not in counts
            and table.columns.index(column) < table.columns.index(labels)
        ):
            column.settle("skip", "row numbers")
        elif not mostly(tally(text) is not None for text in column.filled) and column not in counts:
            column.settle("skip", "not counts")
    _tally_lines(table, [c for c in free if c.role in ("", "counts")], labels.cells, "counts")
    return True


def _tally_lines(table: Table, lines: list[Line], labels: Texts, role: str) -> None:
    """Of rows or columns that could each be a tally, leave out those that were worked out."""
    cells = {line: _results(table, line) for line in lines}
    known = [line for line in lines if heading(line.title, True) == "count" and any(cells[line])]
    known.sort(key=lambda line: all(whole(text) is not None for text in cells[line] if text))
    people = role == "count" and any(heading(c.title) == "name" for c in table.having("names"))
    known = [] if people else known
    kept: list[Texts] = []
    since, answer = 0, {role: "Count it"}
    for line in sorted(lines, key=lambda line: line not in known[-1:]):
        mine, kind, title = cells[line], heading(line.title), shown(line.title or line.key)
        numbers, sound = list(map(tally, mine)), None not in map(tally, mine)
        parts = [cells[other] for other in lines[1:]] if line is lines[0] else kept[since:]
        near = len(lines) < _MOST_COMPARED or line is lines[-1]
        way = near and (
            made_of(mine, parts, ("sum", "mean")) or made_of(mine, kept, ("sum", "mean"))
        )
        source = (follows(mine, other, labels) for other in kept[:3] if not people)
        if known and line is not known[-1] and numbers == list(map(tally, cells[known[-1]])):
            line.settle("skip", "the same counts again")
        elif how := next(filter(None, source), ""):
            line.settle("skip", f"the {how}")
        elif way and (
            kind in _SUMMARIES
            or not sound
            or (way == "sum" and len(mine) > 3 and sum(filter(None, numbers)) >= 20)
        ):
            line.settle("skip", f"the {way} of the others")
        elif way and line is lines[-1] and (way == "sum" or len(mine) > 3):
            table.ask(line, f"{title} could be a pupil, or the {way} of the others.", answer)
        elif kind in _SUMMARIES and len(lines) > 1 and (role == "counts" or not sound):
            line.settle("skip", "a summary")
        elif known and line is not known[-1] and not mostly(n is not None for n in numbers):
            line.settle("skip", "not counts")
        elif known and line is not known[-1] and stem(line.title) is None:
            table.ask(line, f"{title} could be more results, or be worked out from them.", answer)
        elif kind in _SUMMARIES and len(lines) > 1:
            table.ask(line, f"{title} could be a pupil, or a summary.", answer)
        elif (
            not people
            and not known
            and len(mine) > 3
            and mine == mine[::-1]
            and any(numbers)
            and any(c != c[::-1] for c in cells.values())
        ):
            table.ask(line, f"{title} is so even that it could be the theory, not results.", answer)
        if line.role in ("", role):
            kept.append(mine)
        elif way:
            since = len(kept)
        line.settle(role if role == "counts" else "")


def _results(table: Table, line: Line) -> list[str]:
    if isinstance(line.key, str):
        return list(line.cells)
    return [
        x for x, c in zip(line.cells, table.columns, strict=True) if c.role in ("counts", "rolls")
    ]


def _are_rolls(table: Table, column: Line) -> bool:
    return bool(column.filled) and all(map(table.outcomes.several, column.filled))


def _rolls(table: Table) -> None:
    """Single results. They are in columns of one family, by their headings or else their values."""
    outcomes, answer = table.outcomes, {"rolls": "Count it as rolls"}
    free = [c for c in table.having("") if c.filled]
    first = next((c for c in table.columns if c.filled and c.role != "skip"), None)
    if first and first in free and (len(free) > 1 or table.having("rolls", "dice")):
        kind, rows = heading(first.title, True), len(first.cells)
        dotted = all(text.endswith(".") for text in first.cells)
        said = kind in ("roll", "index") and stem(first.title) is None
        said |= bool(table.header and not first.title) or dotted
        if dotted or counts_up(first.cells):
            surely = (rows > 6 and (table.header or len(outcomes.all) < 99)) or (
                rows > 3 and table.layout
            )
            if said or surely or not _are_rolls(table, first):
                first.settle("skip", "row numbers")
            elif rows > 2 + bool(table.header) and not any(heading(c.title) for c in free[1:]):
                table.ask(first, "this could be rolls, or could number the rows.", answer)
    free = [c for c in free if not c.role]
    stems = Counter(stem(c.title) for c in table.having("", "rolls"))
    series = [c for c in free if stem(c.title) is not None and stems[stem(c.title)] > 1]
    _worked_out(table, free, series)
    free, family = [c for c in free if not c.role], [c for c in series if not c.role]
    if not any(heading(c.title) in ("roll", "outcome") for c in family) and not table.having(
        "names"
    ):
        family = []  # Sam 1 and Sam 2 do not shut out Ada.
    for kinds in (("outcome",), ("roll",), (None, "name"), ("total", "count", "index")):
        family = family or [c for c in free if heading(c.title) in kinds]
    headed = any(heading(c.title) in ("roll", "outcome") or c in series for c in family)
    for column in free:
        title, kind, fits = shown(column.title), heading(column.title), _are_rolls(table, column)
        orderly = len(set(column.filled)) < len(column.filled) > 5 and is_orderly(column.cells)
        if column in family or (
            not column.title
            and headed
            and table.columns.index(column) > table.columns.index(family[0])
        ):
            if (
                column.title
                and not any(map(outcomes.is_data, column.filled))
                and len(family) > 1
                and not headed
                and not any(map(outcomes.is_slip, column.filled))
            ):
                column.settle("skip", "words")
            elif (
                not headed
                and not table.layout
                and (orderly or (len(column.cells) > 5 and is_orderly(column.cells)))
                and not all(is_orderly(c.cells) for c in family)
            ):
                table.ask(column, f"{title} is so orderly that it could be labels.", answer)
            column.settle("rolls")
        elif (
            fits
            and kind in ("roll", "outcome")
            and not (
                kind == "roll"
                and is_orderly(column.cells)
                and heading(column.title, True)
                and stem(column.title) is None
            )
        ):
            table.ask(column, f"{title} could be more rolls, or something else.", answer)
        elif (
            fits
            and not kind
            and not table.having("names")
            and not is_orderly(column.cells)
            and not all(heading(c.title, True) for c in family)
        ):
            table.ask(column, f"{title} could be a pupil's rolls, or something else.", answer)
        column.settle("skip", "not headed as rolls" if fits else "not results")


def _worked_out(table: Table, free: list[Line], series: list[Line]) -> None:
    """A column made from those before it is no roll, unless it is the total of several dice."""
    outcomes = table.outcomes
    dice, top = as_whole(outcomes.all[0]) or 0, as_whole(outcomes.all[-1]) or 0

    def are_dice(columns: list[Line]) -> bool:
        faces = (whole(text) or 0 for column in columns for text in column.filled)
        return len(columns) == dice > 1 and all(0 < face * dice <= top for face in faces)

    numeric = [c for c in free[:_MOST_COMPARED] if all(x[0].isdigit() for x in c.filled)]
    for at, column in enumerate(numeric):
        before = [c for c in numeric[:at] if not c.role]
        ways = (
            (parts, made_of(column.cells, [c.cells for c in parts]))
            for parts in (before, before[1:], before[-2:], [c for c in numeric if c is not column])
        )
        parts, way = next(((parts, way) for parts, way in ways if way), (before, ""))
        fits, odd = _are_rolls(table, column), bool(series) and column not in series
        if not way or (column in series and stem(column.title) == stem(parts[0].title)):
            continue
        if fits and (
            (way == "sum" and are_dice(parts)) or not all(_are_rolls(table, c) for c in parts)
        ):
            if way == "sum" or parts[-1] in before:
                column.settle("rolls")
                for part in parts:
                    part.settle("skip", f"part of the {way}")
        elif not fits or heading(column.title) in _SUMMARIES or odd:
            column.settle("skip", f"the {way} of other columns")
        elif (
            parts[-1] in before
            and len(column.filled) > (1 if way == "sum" else 4)
            and not table.layout
        ):
            doubt = f"{shown(column.title)} is the {way} of other columns, so count it or them."
            table.ask(column, doubt, {"rolls": "Count it as rolls"})
    rest = table.having("dice") + [c for c in numeric if not c.role and (c in series or not series)]
    if are_dice(rest) and not table.having("rolls"):
        for column in rest:
            if re.search(r"\bdic?e", keyword(column.title)) or table.having("dice"):
                column.settle("dice")
            elif len(column.filled) > 2 and not table.having("?") and not table.layout:
                doubt = "these numbers are so low that they could be single dice, to be added."
                table.ask(column, doubt, {"dice": "Add the dice", "rolls": "They are totals"})


def _rows(table: Table) -> None:
    """The rows that are left are results, unless they were worked out or a comma is lost."""
    outcomes, names = table.outcomes, table.having("names")
    across = bool(table.having("counts")) and not table.having("outcomes")
    results = {row: _results(table, row) for row in table.body}
    for row, cells in results.items():
        lone = len(row.filled) == 1 and row.cells[0] and len(cells) > 1
        if not (any(cells) or table.having("dice", "outcomes")):
            row.settle("skip", "no results")
        elif lone and not (names or outcomes.is_data(row.title) or outcomes.is_slip(row.title)):
            row.settle("skip", "a title")
        if names:
            row.title = row.cells[table.columns.index(names[0])]
    body = table.body
    if table.layout == "running":
        for row in body[:-1]:
            row.settle("skip", "included in the last row")
    elif across:
        _tally_lines(table, body, [c.title for c in table.having("counts")], "count")
    elif len(body) > 2 and table.having("rolls"):
        last, cells = body[-1], results[body[-1]]
        way = made_of(cells, [results[row] for row in body[:-1]], ("sum", "mean"))
        odd = sum(not outcomes.several(text) for text in cells if text)
        if way and (odd > 1 or heading(last.title) in _SUMMARIES):
            last.settle("skip", f"the {way} of the others")
        elif names and ((way == "sum" and len(cells) > 1) or heading(last.title) in _SUMMARIES):
            table.ask(last, f"{shown(last.title)} could be a pupil, or a summary.", _PUPIL)
    splits = {row: _NUMBERED.fullmatch(keyword(row.title[-80:])) for row in body if names}
    stems = Counter(split[1] if split else keyword(row.title) for row, split in splits.items())
    gaps = any(not text for row in body for text in results[row][:-1])
    all_split = not table.header and all(splits.values())
    for row, split in splits.items():
        title, short = shown(row.title), not (results[row] or [""])[-1]
        if not heading(names[0].title) and not across and outcomes.is_slip(row.title) and not split:
            table.ask(row, outcomes.refusal(row.title), _PUPIL)
        elif split and stems[split[1]] == 1 and not heading(split[1]) and (short or all_split):
            doubt = f"the {split[2]} in {title} could be a result that has lost its comma."
            if across or split[2] in outcomes:
                table.ask(row, doubt, {"count": "It is part of the name"})
        elif across and short and not gaps and any((tally(x) or 0) > 9 for x in results[row]):
            doubt = f"{title} is one count short. Two counts could have run together."
            table.ask(row, doubt, {"count": "The last count is 0"})
