"""The horse race's track."""

from collections.abc import Sequence

from markupsafe import Markup

from nbgames.drawing.markup import el, join, svg
from nbgames.drawing.palette import INK, LINE, PAPER, SOFT, WASH
from nbgames.experiments.horse_race import HORSES, LENGTH

_LANE, _STEP, _LEFT, _TOP = 27, 41, 36, 6
_COATS = ("#b4713a", "#8d8f99", "#d9a05b", "#a0522d")
_SILKS = ("#f6c12e", "#5b9be6", "#f29bc6", "#4dbb92", "#f08a30", "#b488dd")
_BODY = (
    "M-12-3C-9-7-2-5 4-6L9-12 10-14.5 12-12C15-11 18-7 18.5-5L16.5-4 12-6.5"
    "C11-3 10 0 8 2.5 3 4.5-4 3.5-9 3.5-13 2.5-13.5-1-12-3z"
)
_LEGS = "M7 1 13 3 17 8M5 2 8 6 5 10M-8 2-8 6-3 10M-11 1-14 6-19 8"


def _horse(lane: int) -> Markup:
    coat = _COATS[lane % len(_COATS)]
    limbs = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    return join(
        el("path", d=_LEGS, stroke=coat, stroke_width=2.4, **limbs),
        el("path", d="M-12-3C-16-6-17-1-21-2M9-12 3.5-6.5", stroke=SOFT, stroke_width=2.6, **limbs),
        el("path", d=_BODY, fill=coat),
        el("rect", x=-5.5, y=-6.5, width=8, height=7.5, rx=2, fill=_SILKS[lane % len(_SILKS)]),
    )


def track_svg(steps: Sequence[int], moved: int | None = None, /, **attributes: object) -> Markup:
    """The horses after so many steps each, with the lane of one marked."""
    width, height = _LEFT + _STEP * (LENGTH + 1) + 6, 2 * _TOP + _LANE * len(HORSES)
    finish, lanes = _LEFT + _STEP * LENGTH, []
    for lane, horse in enumerate(HORSES):
        y = _TOP + lane * _LANE
        lit = horse == moved
        fill = "#f6c12e" if lit else WASH if lane % 2 else PAPER
        lanes.append(
            el("rect", y=y, width=width, height=_LANE, fill=fill, fill_opacity=0.35 if lit else 1)
        )
        lanes.append(el("text", horse, x=28, y=y + 20, text_anchor="end", fill=INK))
    posts = "".join(f"M{_LEFT + _STEP * k} {_TOP}V{height - _TOP}" for k in range(LENGTH + 2))
    rails = "".join(f"M0 {_TOP + _LANE * k}H{width}" for k in range(len(HORSES) + 1))
    chequer = (
        el("path", d=f"M{finish + x} {_TOP}V{height - _TOP}", stroke_dashoffset=x + 3)
        for x in (-3, 3)
    )
    horses = (
        el(
            "g",
            _horse(lane),
            class_="nbg-horse",
            style=f"transform:translate({_LEFT + 22 + _STEP * step}px,{22 + _LANE * lane}px)",
        )
        for lane, step in enumerate(steps)
    )
    where = ", ".join(f"horse {h} on {n}" for h, n in zip(HORSES, steps, strict=True) if n)
    return svg(
        width,
        height,
        f"A race track of {LENGTH} steps: {where or 'all twelve horses are at the start'}.",
        lanes,
        el("path", d=posts + rails, stroke=LINE, fill="none"),
        el("g", chequer, stroke=INK, stroke_width=6, stroke_dasharray=6),
        horses,
        font_size=18,
        class_="nbg-track",
        font_weight=700,
        **attributes,
    )
