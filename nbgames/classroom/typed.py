"""Reads a number as a pupil types it, and remembers how precisely it was given."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from nbgames._checks import shown

LONGEST = 200

#: What is asked for. It settles what a comma in 1,296 means, where only one reading can be meant.
Kind = Literal["chance", "count", "number"]

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth"
_WORDS = {word: value for value, word in enumerate(_UNITS.split())}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_DENOMINATORS = {word: value for value, word in enumerate(_PARTS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_CHANCES = {"impossible": Fraction(0), "certain": Fraction(1)}
_CHANCES |= dict.fromkeys(("even", "evens"), Fraction(1, 2))

_LEAD = re.compile(
    r"^(?:(?:p ?(?:\([^()]*\))? ?)?[=≈~] ?)?(?:(?:about|around|roughly|approx\.?|approximately) )?"
)
_NOUNS = r"chance|turns?|rolls?|throws?|rounds?|go|goes|games?|times?|squares?|ways?|pegs?|points?"
_DECIMAL = re.compile(
    r"(?P<digits>[0-9.,' ]*[0-9])"
    r"(?: ?e(?P<e>[-+]?[0-9]{1,3})| ?[x×*] ?10 ?(?:\^|\*\*) ?\(?(?P<power>[-+]?[0-9]{1,3})\)?)?"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)}))?"
)
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")


@dataclass(frozen=True)
class Typed:
    """A number that was typed, with the values that could have been shortened to it."""

    value: Fraction
    #: Significant figures; None for a fraction, which claims to be exact.
    figures: int | None = None
    #: The values that round to it.
    rounded: tuple[Fraction, Fraction] | None = None
    #: The values that give it when their further digits are left off.
    cut: tuple[Fraction, Fraction] | None = None

    def times(self, factor: Fraction) -> "Typed":
        rounded, cut = (
            span and (min(span[0] * factor, span[1] * factor), max(x * factor for x in span))
            for span in (self.rounded, self.cut)
        )
        return Typed(self.value * factor, self.figures, rounded, cut)

    def under(self, top: Fraction) -> "Typed":
        """`top` divided by this number, as in "1 in 3.4"."""
        rounded, cut = (
            span and (top / span[1], top / span[0]) for span in (self.rounded, self.cut)
        )
        return Typed(top / self.value, self.figures, rounded, cut)


def read_number(text: str, kind: Kind = "number", unit: str = "") -> Typed:
    """What `1/6`, `0,167`, `16.7%`, `1 in 6` and the like mean; or a ValueError that helps."""
    if len(text) > LONGEST:
        raise ValueError("That is too long. Type just the number.")
    plain = _plain(text, unit)
    if not plain:
        raise ValueError("Type your answer first.")
    if re.fullmatch(r"50 ?[-/: ] ?50", plain):
        raise ValueError("Fifty-fifty is a saying. Type it as a fraction, decimal or percentage.")
    if re.fullmatch(r"[0-9.]+ ?(?::|to) ?[0-9.]+(?: against| on)?", plain) and kind == "chance":
        raise ValueError(
            f"{shown(text.strip())} could be a ratio or a fraction, and they differ: "
            "2 to 5 means 2/7, but 2 out of 5 means 2/5. Type a fraction."
        )
    try:
        return _signed(plain, kind)
    except ZeroDivisionError:
        raise ValueError("Nothing can be divided by 0. Look at the second number.") from None
    except _NotANumber:
        examples = "3/8, 0.375, 37.5% or 3 in 8" if kind == "chance" else "12, 2.5 or 5/2"
        sums = re.search(r"[0-9)] ?[-+*x×^/] ?[0-9(]", plain)
        advice = "Work it out and type one number" if sums else "Type one number"
        raise Unreadable(
            f"I cannot read {shown(text.strip())}. {advice}, written like {examples}."
        ) from None


class Unreadable(ValueError):
    """The text is not one number, though there may be one in it."""


class _NotANumber(Exception):
    pass


def is_number_word(word: str) -> bool:
    """Whether a word is a number, or a part such as "fifths"."""
    one = word.removesuffix("s")
    stem = re.sub("th$", "", one.replace("ieth", "yth"))
    return (
        word in _WORDS
        or one in _DENOMINATORS
        or stem in _SCALES
        or (stem != one and stem in _WORDS)
    )


def in_plain_letters(text: str) -> str:
    """In lower case, with single spaces, and with one way to write each digit and sign."""
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)  # Otherwise 3½ would become 31/2,
    text = re.sub("[⁻⁰¹²³⁴-⁹]+(?![⁰¹²³⁴-⁹]*[⁄/])", r"^\g<0>", text)  # noqa: RUF001 and 6² 62.
    text = re.sub("(?<=[0-9])[⁰¹²³⁴-⁹]", r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text).lower()
    text = text.translate(str.maketrans("\u2044\u2215÷−–·’", "///--.'", "\u200b\ufeff"))
    return " ".join(text.split())


def _plain(text: str, unit: str) -> str:
    """The text in plain letters, with digits for words and without the words around it."""
    text = _LEAD.sub("", in_plain_letters(text)).rstrip(".…!? ")
    nouns = f"{_NOUNS}|{re.escape(unit.lower().removesuffix('s'))}s?" if unit else _NOUNS
    text = re.sub(rf"(?<=[0-9% ])(?:{nouns})$", "", text).strip()
    text = re.sub(r"\ban?\b(?= [a-z])", "1", re.sub(r"^an? (?=[0-9]|one |even)", "", text))
    text = re.sub(rf"\b({'|'.join(_TENS.split())})[- ]({'|'.join(_UNITS.split()[1:10])})\b",
                  lambda m: str(_WORDS[m[1]] + _WORDS[m[2]]), text)  # fmt: skip
    return re.sub("[a-z]+", lambda word: str(_WORDS.get(word[0], word[0])), text)


def _signed(text: str, kind: Kind) -> Typed:
    factor = Fraction(-1 if text.startswith("-") else 1)
    text = re.sub("^[-+] ?", "", text)
    if percent := re.fullmatch(r"(.+?) ?(?:%|per ?cent)|% ?(.+)", text):
        return _unsigned(percent[1] or percent[2], "percentage").times(factor / 100)
    if kind == "chance" and text in _CHANCES:
        return Typed(factor * _CHANCES[text])
    return _unsigned(text, kind).times(factor)


def _unsigned(text: str, kind: str) -> Typed:
    if part := re.fullmatch(
        rf"(?:([0-9]+) and )?(?:([0-9]+)[- ])?({'|'.join(_DENOMINATORS)})s?", text
    ):
        return Typed(int(part[1] or 0) + Fraction(int(part[2] or 1), _DENOMINATORS[part[3]]))
    if mixed := re.fullmatch(r"([0-9]+) (?:and )?([1-9][0-9]?) ?/ ?([0-9]+)(?:ths?|rds?)?", text):
        return Typed(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))
    if fraction := re.fullmatch(r"(.+?) ?(?:/|over) ?(.+?)(?:ths?|rds?)?", text):
        top, bottom = _decimal(fraction[1], "count"), _decimal(fraction[2], "count")
        if re.fullmatch("10{2,}", str(bottom.value)):  # 17/100 is a decimal in disguise.
            return top.times(1 / bottom.value)
        return Typed(top.value / bottom.value)
    if share := re.fullmatch(r"(.+?)(?: chances?| times?)? ?(?:in every|in|out of) ?(.+)", text):
        top, bottom = _decimal(share[1], "number"), _decimal(share[2], "number")
        if top.value == 1 and bottom.value:
            return bottom.under(top.value)
        if re.fullmatch("10{2,}", str(bottom.value)):
            return top.times(1 / bottom.value)
        return Typed(top.value / bottom.value)
    return _decimal(text, kind)


def _decimal(text: str, kind: str) -> Typed:
    if not (match := _DECIMAL.fullmatch(text)):
        raise _NotANumber
    whole, decimals = _split(match["digits"], kind)
    digits = whole + decimals
    step = Fraction(10) ** (int(match["e"] or match["power"] or 0) - len(decimals))
    step *= _SCALES.get(match["scale"], 1)
    value = int(digits) * step
    rounded = (value - step / 2, value + step / 2)
    return Typed(value, len(digits.lstrip("0")), rounded, (value, value + step))


def _split(digits: str, kind: str) -> tuple[str, str]:
    """The digits before the decimal mark, and those after it."""
    simple = re.fullmatch(r"([0-9]*)(?:([.,])([0-9]+))?", digits)
    grouped = _GROUPED.fullmatch(digits)
    if simple and grouped and simple[2] == "," and kind == "number":
        raise ValueError(
            f"Does {digits} mean {digits.replace(',', '')} or {digits.replace(',', '.')}? "
            "Type it again without the comma."
        )
    if grouped and (not simple or (simple[2] == "," and kind == "count")):
        return re.sub("[^0-9]", "", grouped[1]), grouped[3] or ""
    if not simple:
        raise _NotANumber
    return simple[1], simple[3] or ""
