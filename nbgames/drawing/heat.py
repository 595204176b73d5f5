"""The colours, numbers and legend of a heat map."""

import math

from markupsafe import Markup

from nbgames.drawing import palette
from nbgames.drawing.markup import join
from nbgames.drawing.scene import Spot
from nbgames.drawing.shapes import INK, box, mix, words
from nbgames.probability.wording import chance_text, fixed

#: From pale to dark, so that it reads the same without colour.
_RAMP = ("#fff7d6", "#ffd66b", "#f99a3e", "#d9482f", "#97204f", "#471a5c")
_SHADES = 40


def colour(share: float) -> str:
    """The colour of a share, from 0 to 1, of the way along the scale."""
    along = round(min(share, 1) * _SHADES) / _SHADES * (len(_RAMP) - 1)
    low = min(int(along), len(_RAMP) - 2)
    return mix(_RAMP[low], _RAMP[low + 1], along - low)


def value_text(value: float, percent: bool) -> str:
    """A value in a few characters. Only a certainty reads 100%, and only zero reads 0."""
    if not percent:
        if value >= 1e6:
            return f"{value:.1e}".replace("e+0", "e").replace("e+", "e")
        if 0 < value < 0.005:
            return "<0.01"
        return f"{value:.{0 if value >= 99.95 or value % 1 == 0 else 1 if value >= 1 else 2}f}"
    if 0 < value < 0.0005:
        return "<0.1%"
    if 0.995 <= value < 1 - 1e-12:
        return ">99%"
    if 0 < value < 0.01:
        return f"{fixed(100 * value, 1)}%"
    return chance_text(round(value, 12), places=int(value < 0.0995))


def spot(value: float, top: float, percent: bool) -> Spot:
    """Colour follows the square root of the value, so that small values can be told apart."""
    share = math.sqrt(value / top)
    return Spot(colour(share), "#fff" if share > 0.57 else INK, value_text(value, percent))


def legend(label: str, top: float, percent: bool, width: float, y: float, beyond: bool) -> Markup:
    """The scale, some 90 high. `beyond` says that some value is above its top."""
    left, step = 44, (width - 88) / _SHADES
    ticks = {share: value_text(top * share**2, percent) for share in (0, 0.25, 0.5, 0.75, 1)}
    ticks[1] += "+" * beyond
    return join(
        words(label, width / 2, y + 22, min(19, 1.75 * width / max(len(label), 1)), palette.INK),
        (
            box(left + n * step, y + 39, step + 0.6, 18, 0, colour((n + 0.5) / _SHADES))
            for n in range(_SHADES)
        ),
        (
            join(
                box(left + share * step * _SHADES - 0.7, y + 39, 1.4, 23, 0, palette.INK),
                words(
                    text, left + share * step * _SHADES, y + 73, 17, palette.INK, font_weight=400
                ),
            )
            for share, text in ticks.items()
        ),
    )
