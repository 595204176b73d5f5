"""Reads a whole typed answer: a recurring decimal, or a chain such as `1 - 4/7 = 3/7 = 43%`."""

import ast
import operator
import re
from fractions import Fraction

from nbgames.classroom.typed import Kind, Typed, Unreadable, in_plain_letters, read_number
from nbgames.classroom.units import read_amount

_DOT = " ?[\u0304\u0305\u0307]"
_RECURRING = re.compile(
    r"(?<![0-9.,])(?P<whole>[0-9]*)[.,](?:"
    r"(?P<before>[0-9]*) ?\((?P<bracketed>[0-9]+)\)"
    rf"|(?P<first>[0-9]*)(?P<dotted>[0-9]{_DOT}(?:[0-9]+{_DOT})*)(?![0-9])"
    r"|(?P<digits>[0-9]+)\.*(?P<percent> ?%)? ?"
    r"\(?(?:rec+ur+ing|reoccurring|repeat(?:ing|ed)|rec|r)\b\.?\)?"
    r")"
)
_EQUALS = re.compile(r"(?:[=≈]| or )(?![^()]*\))")
#: The same number again, as in "2/3 (67%)".
_RESTATED = re.compile(r"(?<=[0-9%]) \(([0-9.]+ ?%|[0-9]+[./][0-9]+)\)$")
#: A name for the answer, such as "mean", "x" or "P(at least 1)".
_LABEL = re.compile(r"[a-z' ]*|[a-z]+ ?[(\[].*[)\]]")
_OPENING = re.compile(r"^(?:(?:(?:the|my) )?(?:answer|ans)(?: is|:)?|it is|it's) ")
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def readings(text: str, kind: Kind, unit: str) -> list[Typed]:
    """What an answer means. There are several readings only if it is not said what recurs."""
    try:
        return [read_number(text, kind, unit)]
    except Unreadable as error:
        unreadable = error
    plain = _OPENING.sub("", in_plain_letters(text.replace("÷", " / ")))
    links = [link.strip() for link in _EQUALS.split(_RESTATED.sub(r"=\1", plain))]
    if len(links) > 1 and _LABEL.fullmatch(links[0]) and not _is_number(links[0], kind):
        del links[0]
    try:
        return _chain(links, kind, unit)
    except Unreadable:
        raise unreadable from None


def _is_number(text: str, kind: Kind) -> bool:
    try:
        return bool(read_number(text, kind))
    except ValueError:
        return False


def _chain(links: list[str], kind: Kind, unit: str) -> list[Typed]:
    """The most exact number in a chain, if every link stands for the same. A sum is no answer."""
    numbers: list[list[Typed]] = []
    sums: list[list[Typed]] = []
    for link in links:
        try:
            numbers.append([read_amount(way, kind, unit) for way in _without_recurring(link)])
        except Unreadable:
            sums.append([Typed(_worked_out(link))])
    if not numbers:
        raise Unreadable
    best = min(numbers, key=lambda ways: (ways[0].figures is not None, -(ways[0].figures or 0)))
    for exact in sums[0] if sums else best:
        if all(any(_stands_for(way, exact.value) for way in ways) for ways in numbers + sums):
            return best if len(links) == 1 else [w for w in best if _stands_for(w, exact.value)]
    raise ValueError("The parts of your answer are not all equal. Type the one that you mean.")


def _stands_for(typed: Typed, value: Fraction) -> bool:
    if typed.value == value or not (typed.rounded and typed.cut):
        return typed.value == value
    is_near = typed.rounded[0] <= value <= typed.rounded[1] or typed.cut[0] < value < typed.cut[1]
    return is_near and (typed.value.denominator > 1 or (typed.figures or 0) > 1)


def _without_recurring(text: str) -> list[str]:
    """The text with a fraction for its recurring decimal: `0.16 recurring` may be two things."""
    if not (found := _RECURRING.search(text)):
        return [text]
    if digits := found["digits"]:
        lengths = range(1, len(digits) + 1)
        repeated = [n for n in lengths if digits.endswith(digits[-n:] * 2)]
        splits = [(digits[:-n], digits[-n:]) for n in repeated[-1:] or lengths]
    else:
        block = re.sub(_DOT, "", found["bracketed"] or found["dotted"])
        splits = [(found["before"] or found["first"] or "", block)]
    values = (
        (int(f"0{found['whole']}{head}") + Fraction(int(block), 10 ** len(block) - 1))
        / 10 ** len(head)
        for head, block in splits
    )
    before, after = text[: found.start()], (found["percent"] or "") + text[found.end() :]
    return [f"{before}{value.numerator}/{value.denominator}{after}" for value in values]


def _worked_out(text: str) -> Fraction:
    """The value of a sum in + − × ÷, powers and brackets. It is parsed, and never run."""
    text = re.sub("[£$€]", "", text).replace("^", "**")
    text = re.sub(r"[x×]|\bof\b|(?<=[0-9)]) ?(?=\()", "*", text)
    text = re.sub(r"([0-9.]+) ?%", r"(\1/100)", text)
    text = re.sub(r"(?<![0-9./*])[0-9]+/[0-9]+(?![0-9.]| ?\*\*)", r"(\g<0>)", text)
    try:
        if re.fullmatch(r"[-+*/(). 0-9]+", text) and not re.search(r"[0-9.)] ?\(", text):
            return _value(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError, MemoryError, RecursionError):
        pass
    raise Unreadable


def _value(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Fraction(str(number))
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand)
        case ast.BinOp(op=ast.Pow()):
            base, power = _value(node.left), _value(node.right)
            size = max(base.numerator.bit_length(), base.denominator.bit_length())
            if power.denominator == 1 and size * abs(power) <= 10_000:
                return base ** int(power)
        case ast.BinOp() if type(node.op) in _OPERATIONS:
            return Fraction(_OPERATIONS[type(node.op)](_value(node.left), _value(node.right)))
    raise Unreadable
