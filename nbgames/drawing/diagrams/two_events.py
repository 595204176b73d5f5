"""Two events as a two-way table, a Venn diagram and a tree, each marking the same question."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from nbgames.drawing.charts.axes import text_width
from nbgames.drawing.diagrams.labels import MARKED, Labels
from nbgames.drawing.diagrams.sample_space import event_badge
from nbgames.drawing.diagrams.tree import Fork, Leaf, TreeDiagram
from nbgames.drawing.markup import Child, el, svg
from nbgames.drawing.palette import DATA, INK, LINE, PAPER, SOFT, THEORY, WASH
from nbgames.probability.sample_space import (
    REGIONS,
    Question,
    Region,
    Split,
    question,
    region_text,
    term,
)

#: The attributes that make a shape a button that asks a question, given it and its description.
Press = Callable[[str, str], Mapping[str, object]]

VENN_SIZE = (280, 208)
TABLE_SIZE = (280, 168)

_RADIUS, _APART, _MIDDLE = 78, 42, 92
_BOTH = (True, False)


@dataclass(frozen=True)
class TwoEvents:
    """The three diagrams. With `press`, their parts can be clicked."""

    split: Split
    asked: Question
    labels: Labels
    press: Press | None = None

    def table(self) -> Markup:
        """The two-way table, in HTML."""
        head = [el("td"), *(el("th", name, scope="col") for name in ("B", "not B", "Total"))]
        rows = (
            el("tr", el("th", name, scope="row"), map(self._table_cell, cells))
            for name, cells in _table_rows().items()
        )
        return el(
            "table", el("thead", el("tr", head)), el("tbody", rows), aria_label="Two-way table"
        )

    def table_marks(self) -> Markup:
        """The two-way table, for a picture of `TABLE_SIZE`."""
        marks: list[Child] = [
            el("text", name, x=101 + 71 * at, y=24, font_weight=700)
            for at, name in enumerate(("B", "not B", "Total"))
        ]
        for row, (name, cells) in enumerate(_table_rows().items()):
            y = 36 + 44 * row
            marks.append(el("text", name, x=32, y=y + 26, font_weight=700))
            for column, text in enumerate(cells):
                x, look = 67 + 71 * column, self._look(text)
                marks.append(el("rect", x=x, y=y, width=68, height=41, rx=7, **_PAINT[look]))
                marks.append(self._number(text, x + 34, y + 26, 64))
        return el("g", marks, font_size=16, text_anchor="middle", fill=INK)

    def venn(self) -> Markup:
        """The Venn diagram."""
        title = "Venn diagram, not to scale"
        return svg(*VENN_SIZE, title, self.venn_marks(), role="group" if self.press else "img")

    def venn_marks(self) -> Markup:
        """The Venn diagram, for a picture of `VENN_SIZE`."""
        width, height = VENN_SIZE
        x, rise = width / 2, math.sqrt(_RADIUS**2 - _APART**2)
        top, bottom = f"{x:g} {_MIDDLE - rise:.2f}", f"{x:g} {_MIDDLE + rise:.2f}"

        def outline(down: str, up: str) -> str:
            arc = f"A{_RADIUS} {_RADIUS} 0"
            return f"M{top}{arc} {down} {bottom}{arc} {up} {top}Z"

        frame = f"M2 2H{width - 2}V{height - 2}H2Z"
        shapes = {
            (True, False): (outline("1 0", "0 1"), x - _RADIUS, _MIDDLE + 6),
            (True, True): (outline("0 0", "0 0"), x, _MIDDLE + 6),
            (False, True): (outline("1 1", "0 0"), x + _RADIUS, _MIDDLE + 6),
            (False, False): (frame + outline("1 0", "1 0"), width - 42, height - 13),
        }
        regions = (self._region(region, *shape) for region, shape in shapes.items())
        rings = (
            el("circle", cx=x + way * _APART, cy=_MIDDLE, r=_RADIUS, stroke=colour)
            for way, colour in ((-1, DATA), (1, THEORY))
        )
        over = el(
            "g",
            el("path", d=frame, stroke=SOFT, fill="none"),
            el("g", rings, fill="none", stroke_width=3),
            event_badge("A", x - _APART - 55, _MIDDLE - 55, 14),
            event_badge("B", x + _APART + 55, _MIDDLE - 55, 14),
            pointer_events="none",
        )
        return el("g", regions, over, text_anchor="middle", fill=INK)

    def tree(self) -> TreeDiagram:
        """The tree. It starts with B when B is what is given, so the answer is on a branch."""
        given = self.asked.text.partition("|")[2]
        order = (1, 0) if "B" in given and "A" not in given else (0, 1)
        leaves = []
        for region in sorted(REGIONS, key=lambda r: [not r[at] for at in order]):
            if self.split[term("AB"[order[0]], region[order[0]])] or self.labels.hidden:
                words = tuple(term("AB"[at], region[at]) for at in order)
                look = self._look(region_text(region))
                chance = Fraction(1, 4) if self.labels.hidden else self.split.regions[region]
                leaves.append(Leaf(words, words, chance, look == "marked", look == "out"))

        def press(fork: Fork, said: str) -> Mapping[str, object]:
            words = leaves[fork.ends.start].words[: fork.depth + 1]
            text = " and ".join(sorted(words, key=lambda word: word[-1]))
            return self.press(text, said) if self.press else {}

        return TreeDiagram(leaves, self.labels, press=press if self.press else None)

    def _look(self, text: str) -> str:
        """Whether the regions of a question are what is "marked", all ruled "out", or "plain"."""
        regions = question(text).event if text else frozenset(REGIONS)
        counted = self.asked.event & self.asked.given
        if not regions & self.asked.given:
            return "out"
        if regions == counted or (len(regions) == 1 and regions <= counted):
            return "marked"
        return "given" if self.asked.is_conditional and regions == self.asked.given else "plain"

    def _amount(self, text: str) -> str:
        return self.labels.amount(self.split[text] if text else Fraction(1))

    def _number(self, text: str, x: float, y: float, room: float) -> Markup:
        amount, look = self._amount(text), self._look(text)
        return el(
            "text",
            amount,
            x=x,
            y=y,
            font_size=min(19.0, room / text_width(amount, 1)),
            font_weight=700 if look == "marked" else None,
            fill=SOFT if look == "out" else INK,
            text_decoration={"out": "line-through", "marked": "underline"}.get(look),
        )

    def _region(self, region: Region, d: str, x: float, y: float) -> Markup:
        text = region_text(region)
        fill = _PAINT[self._look(text)]["fill"]
        shape = el("path", d=d, fill=fill, fill_rule="evenodd", class_="nbg-shape")
        press = self.press(text, f"{text}: {self._amount(text)}") if self.press else {}
        return el("g", shape, self._number(text, x, y, 66), **press)

    def _table_cell(self, text: str) -> Markup:
        amount, look = self._amount(text), f"nbg-{self._look(text)}"
        if not (text and self.press):
            return el("td", amount)
        press = {**self.press(text, f"{text}: {amount}"), "role": None}
        return el("td", el("button", amount, type="button", class_=look, **press))


_PAINT = {
    "marked": {"fill": MARKED, "stroke": INK},
    "given": {"fill": WASH, "stroke": INK},
    "plain": {"fill": WASH, "stroke": LINE},
    "out": {"fill": PAPER, "stroke": LINE},
}


def _table_rows() -> dict[str, list[str]]:
    """The question that each cell answers. The grand total has none."""
    rows = {term("A", a): [*(region_text((a, b)) for b in _BOTH), term("A", a)] for a in _BOTH}
    return rows | {"Total": ["B", "not B", ""]}
