"""Tells a table of tallies from one of single rolls, and reads it."""

from collections.abc import Hashable, Iterable

from nbgames._checks import shown
from nbgames.files.grids import keyword, number_hint, whole
from nbgames.files.rolls.cells import Cell, Outcomes, heading, tally
from nbgames.files.rolls.checks import (
    check_all_pupils,
    check_names,
    check_no_lost_comma,
    check_no_total,
)
from nbgames.files.rolls.table import Table, counts_up, turned

Tallies = list[tuple[str, dict[Hashable, int]]]

_COUNTS = ("count", "total")


def read_tallies(table: Table, outcomes: Outcomes, *, sure: bool) -> Tallies | None:
    """Each pupil's name and counts, or None if these are not tallies and need not be."""
    top, side = ([heading(cell.text) for cell in line] for line in (table[0], turned(table)[0]))
    if top in (["name", "outcome", "count"], ["name", "roll", "count"]):
        by_name: dict[str, tuple[str, list[tuple[Cell, Cell]]]] = {}
        for name, label, count in table[1:]:
            by_name.setdefault(keyword(name.text), (name.text, []))[1].append((label, count))
        return [(name, _counts(pairs, outcomes)) for name, pairs in by_name.values()]
    if "count" in top[1:] or top == ["outcome", "total"]:
        return _under_labels(turned(table), outcomes)
    if "count" in side[1:]:
        return _under_labels(table, outcomes)
    sure = sure or top[0] == "count"
    for way in (table, turned(table)) if top[0] != "name" else (table,):
        if _has_labels_on_top(way, outcomes, sure):
            return _under_labels(way, outcomes)
    if sure:
        raise ValueError(
            f"{table[0][0].where}: tallies need the outcomes, each once, along the top or down "
            "the side."
        )
    return None


def _has_labels_on_top(table: Table, outcomes: Outcomes, sure: bool) -> bool:
    top, *body = table
    named = not outcomes.is_data(top[0].text)
    labels, corner = top[named:], heading(top[0].text)
    found = [outcomes[cell.text] for cell in labels if cell.text in outcomes]
    if not body or not labels:
        return False
    if len(set(found)) < len(labels):  # With all but one there, that one is a slip to be named.
        nearly = len(labels) == len(outcomes.all) == len(set(found)) + 1 > 3
        return nearly and corner in ("name", "outcome", "count") and not counts_up(labels)
    if sure:
        return True
    if named and any(heading(row[0].text) in ("roll", "outcome", "nth", "die") for row in body):
        return False
    cells = [cell.text for row in body for cell in row[named:] if cell.text]
    could_be_rolls = all(map(outcomes.several, cells))
    if all(whole(cell.text) is None for cell in labels):
        return not could_be_rolls and any(tally(text) for text in cells)
    places = [outcomes.place(outcome) for outcome in found]
    in_order = len(places) > 1 and sorted(places) in (places, places[::-1])
    complete = len(found) == len(outcomes.all)
    headed = corner in ("name", "outcome")
    if not ((in_order and complete) or (headed and (complete or not counts_up(labels)))):
        return False
    if could_be_rolls and corner != "outcome" and (counts_up(labels) or not headed):
        raise ValueError(
            f"{top[0].where}: this could be tallies of the outcomes, or single rolls. Write "
            "'tally' in the top left cell if these are counts, or use headings such as 'roll 1' "
            "and 'roll 2' if they are rolls. In Python, give layout=."
        )
    return True


def _under_labels(table: Table, outcomes: Outcomes) -> Tallies:
    top, *body = table
    named = not outcomes.is_data(top[0].text)
    if named and body:
        if any(heading(row[0].text) in _COUNTS for row in body):
            check_all_pupils([row[0] for row in body])
        check_names(body, None, headed=True)
        check_no_lost_comma(body)
        check_no_total(body)
    return [
        (
            row[0].text if named and heading(row[0].text) not in _COUNTS else "",
            _counts(zip(top[named:], row[named:], strict=True), outcomes),
        )
        for row in body
    ]


def _counts(pairs: Iterable[tuple[Cell, Cell]], outcomes: Outcomes) -> dict[Hashable, int]:
    counts = {}
    for label, cell in pairs:
        if label.text not in outcomes:
            raise outcomes.refusal(label)
        if (outcome := outcomes[label.text]) in counts:
            raise ValueError(f"{label.where}: {shown(label.text)} is tallied twice.")
        if (count := tally(cell.text)) is None:
            raise ValueError(
                f"{cell.where}: {shown(cell.text)} is not a count. Write a whole number from 0 "
                f"to a billion, or tally marks.{number_hint(cell.text)}"
            )
        counts[outcome] = count
    return counts
